"""The compiled core of the Gymnasium environments: simulators that write into flat arrays."""

from array import array

from planner.errors import SettingError
from planner.language.model import Fact
from planner.mdp.bridge import MDP
from planner.runtime.budget import Budget
from planner.states.space import StateSpace
from rl.environment.encoding import Encoding
from rl.simulation.simulator import Simulator

MAX_KEPT = 2_000_000  # states and actions; then the MDP starts afresh, so memory stays bounded


def _clear(entries: memoryview[int], start: int, end: int) -> None:
    """A function of its own, so that the C compiler can turn the loop into `memset`."""
    for at in range(start, end):
        entries[at] = 0


class SimulatorBatch:
    """Simulators on one MDP. Each has a row of `facts` and of `masks`, in the encoding's order."""

    def __init__(
        self, encoding: Encoding, count: int, facts: memoryview[int], masks: memoryview[int]
    ) -> None:
        self.mdp = MDP(encoding.packed, Budget())
        self.max_kept = MAX_KEPT
        self.simulators = [
            Simulator(self.mdp, encoding.rewards, 0, encoding.dead_end_penalty)
            for _ in range(count)
        ]
        self.seeds = array("Q", range(count))  # of each row's next episode
        self.lengths = array("q", [0]) * count
        self.observation_model = encoding.observation_model
        self.columns = encoding.column_of_fact
        self.operators = encoding.operator_of_action
        self.actions = encoding.action_of_operator
        self.facts = facts
        self.masks = masks
        self.fact_count = len(facts) // count
        self.action_count = len(masks) // count
        # Of the row that took the last step:
        self.terminated = self.has_succeeded = False
        self.length = 0

    def seed(self, row: int, seed: int) -> None:
        """Decides the outcomes in all of the row's later episodes."""
        self.seeds[row] = seed

    def reset(self, row: int) -> None:
        simulator = self.simulators[row]
        self.lengths[row] = 0
        simulator.random.counter = seed = self.seeds[row]
        self.seeds[row] = simulator.random.bits()
        simulator.random.counter = seed
        self._show(row, simulator.reset())

    def step(self, row: int, action: int) -> float:
        """Returns the reward. An action that does not apply changes nothing, but is paid for."""
        if not 0 <= action < self.action_count:
            raise SettingError(f"there is no action {action}")
        simulator = self.simulators[row]
        self.lengths[row] += 1
        reward = 0.0
        if not simulator.terminated:
            if self.mdp.state_count + self.mdp.action_count > self.max_kept:
                self._forget_states()
            true_action = self._true_action(simulator.state, action)
            if true_action < 0:
                simulator.idle(self.operators[action])
            else:
                self._show(row, simulator.step(true_action))
            reward = simulator.reward
        self.length, self.terminated = self.lengths[row], simulator.terminated
        self.has_succeeded = simulator.terminated and simulator.has_succeeded()
        return reward

    def step_all(
        self, actions: memoryview[int], cap: int, rewards: memoryview[float], flags: memoryview[int]
    ) -> None:
        """A row whose episode ended in the last call is reset instead.

        `flags` has four parts: terminated, truncated, at a goal, and took a step.
        """
        count = len(self.simulators)
        for row in range(count):
            has_ended = flags[row] != 0 or flags[count + row] != 0
            if has_ended:
                self.reset(row)
                rewards[row] = 0
            else:
                rewards[row] = self.step(row, actions[row])
            flags[row] = not has_ended and self.terminated
            flags[count + row] = self.lengths[row] >= cap
            flags[2 * count + row] = not has_ended and self.has_succeeded
            flags[3 * count + row] = not has_ended

    def snapshot(self) -> list[tuple[tuple[Fact, ...], int, int, int]]:
        """Each row's true facts, episode length and random state, as plain data."""
        facts, rows = self.mdp.task.facts, []
        for row, simulator in enumerate(self.simulators):
            true = tuple([facts[fact] for fact in self.mdp.fact_numbers(simulator.state)])
            rows.append((true, self.lengths[row], self.seeds[row], simulator.random.counter))
        return rows

    def restore(self, snapshot: list[tuple[tuple[Fact, ...], int, int, int]]) -> None:
        packed, budget = self.mdp.packed, self.mdp.budget
        numbers = {fact: number for number, fact in enumerate(packed.task.facts)}
        for row, (true, length, seed, counter) in enumerate(snapshot):
            simulator = self.simulators[row]
            start = packed.state_pattern([numbers[fact] for fact in true], budget)
            self._place(simulator, StateSpace(packed, budget, start), 0)
            self._show(row, simulator.state)
            self.lengths[row], self.seeds[row], simulator.random.counter = length, seed, counter

    def _true_action(self, state: int, action: int) -> int:
        """The MDP's action that the environment's stands for in the state, or -1."""
        if self.observation_model is not None and self.observation_model.may_clash:
            self.observation_model.check_actions(self.mdp.space, state)
        for true_action in range(self.mdp.first_actions[state], self.mdp.first_actions[state + 1]):
            if self.actions[self.mdp.operators[true_action]] == action:
                return true_action
        return -1

    def _show(self, row: int, state: int) -> None:
        """Writes the state's facts and applicable actions into the row."""
        facts, masks = row * self.fact_count, row * self.action_count
        _clear(self.facts, facts, facts + self.fact_count)
        _clear(self.masks, masks, masks + self.action_count)
        for at in range(self.mdp.space.find_facts(state)):
            column = self.columns[self.mdp.space.facts[at]]
            if column >= 0:
                self.facts[facts + column] = 1
        for at in range(self.mdp.first_actions[state], self.mdp.first_actions[state + 1]):
            self.masks[masks + self.actions[self.mdp.operators[at]]] = 1

    def _forget_states(self) -> None:
        old = self.mdp
        self.mdp = MDP(old.packed, old.budget)
        for simulator in self.simulators:
            self._place(simulator, old.space, simulator.state)
        self.max_kept = MAX_KEPT + self.mdp.state_count + self.mdp.action_count

    def _place(self, simulator: Simulator, space: StateSpace, state: int) -> None:
        """Puts the simulator in this MDP's copy of another space's state."""
        state = self.mdp.space.adopt(space, state)
        if state == self.mdp.state_count:
            self.mdp.add_state()
        simulator.mdp = self.mdp
        simulator.move_to(state)
