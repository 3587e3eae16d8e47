"""The compiled core of the Gymnasium environments: several episodes, stepped into flat arrays."""

from array import array

from planner.errors import SettingError
from planner.language.model import Fact
from planner.mdp.chances import Chances
from planner.runtime.budget import Budget
from planner.runtime.random_numbers import RandomNumbers
from planner.states.space import StateSpace
from rl.simulation.encoding import Encoding

MAX_KEPT_STATES = 1_000_000  # then the space starts afresh, so that memory stays bounded
RUNNING, ARRIVED, STUCK = range(3)
SUCCESS = ARRIVED  # for uncompiled code, which cannot see a compiled constant


def _clear(entries: memoryview[int], start: int, end: int) -> None:
    """A function of its own, so that the C compiler can turn the loop into `memset`."""
    for at in range(start, end):
        entries[at] = 0


class Walkers:
    """`facts` and `masks` have a row for each walker, in the encoding's order."""

    def __init__(
        self, encoding: Encoding, count: int, facts: memoryview[int], masks: memoryview[int]
    ) -> None:
        rewards = encoding.rewards
        self.packed = encoding.packed
        self.space = StateSpace(self.packed, Budget())
        self.most_kept = MAX_KEPT_STATES + 2 * count
        self.chances = Chances(self.packed.task)
        self.random = RandomNumbers(0)
        self.seeds = array("Q", range(count))  # of each walker's next episode
        self.counters = array("Q", range(count))  # of the random numbers in its present one
        self.observation_model = encoding.observation_model
        self.columns = encoding.column_of_fact
        self.operators = encoding.operator_of_action
        self.actions = encoding.action_of_operator
        self.operator_rewards = rewards.of_operator
        self.goal_reward = rewards.at_goal
        self.dead_end_penalty = encoding.dead_end_penalty
        self.facts = facts
        self.masks = masks
        self.fact_count = len(facts) // count
        self.action_count = len(masks) // count
        self.states = array("i", [0]) * count
        self.endings = array("b", [RUNNING]) * count
        self.lengths = array("q", [0]) * count
        self.ending = RUNNING  # of the walker that moved last
        self.length = 0

    def seed(self, walker: int, seed: int) -> None:
        """Decides the outcomes in all its episodes from the next on."""
        self.seeds[walker] = seed

    def snapshot(self) -> list[tuple[tuple[Fact, ...], int, int, int]]:
        """Each walker's true facts, episode length and random state, as plain data."""
        facts, rows = self.packed.task.facts, []
        for walker in range(len(self.states)):
            true = tuple([facts[fact] for fact in self.space.fact_numbers(self.states[walker])])
            rows.append((true, self.lengths[walker], self.seeds[walker], self.counters[walker]))
        return rows

    def restore(self, snapshot: list[tuple[tuple[Fact, ...], int, int, int]]) -> None:
        numbers = {fact: number for number, fact in enumerate(self.packed.task.facts)}
        budget = self.space.budget
        for walker, (true, length, seed, counter) in enumerate(snapshot):
            start = self.packed.state_pattern([numbers[fact] for fact in true], budget)
            self._move(walker, self.space.adopt(StateSpace(self.packed, budget, start), 0))
            self.lengths[walker], self.seeds[walker], self.counters[walker] = length, seed, counter

    def restart(self, walker: int) -> None:
        self.lengths[walker] = 0
        self.counters[walker] = self.random.counter = self.seeds[walker]
        self.seeds[walker] = self.random.bits()
        self._move(walker, 0)

    def step(self, walker: int, action: int) -> float:
        """The reward. An action that does not apply changes nothing, but is paid for."""
        if not 0 <= action < self.action_count:
            raise SettingError(f"there is no action {action}")
        self.lengths[walker] += 1
        self.length, self.ending = self.lengths[walker], self.endings[walker]
        if self.ending != RUNNING:
            return 0.0
        operator = self.operators[action]
        if self.observation_model is not None and self.observation_model.may_clash:
            self.observation_model.look_at(self.space, self.states[walker])
            meaning = self.observation_model.meaning(self.observation_model.action_of[operator])
            operator = operator if meaning < 0 else meaning
        reward = self.operator_rewards[operator]
        if self.masks[walker * self.action_count + action]:
            if self.space.registry.count > self.most_kept:
                self._forget_states()
            self.random.counter = self.counters[walker]
            branch = self.chances.draw(operator, self.random)
            self.counters[walker] = self.random.counter
            self._move(walker, self.space.successor(self.states[walker], operator + branch))
        if self.ending == ARRIVED:
            reward += self.goal_reward
        elif self.ending == STUCK:
            penalty = self.dead_end_penalty()
            reward -= penalty
        return reward

    def step_all(
        self, actions: memoryview[int], cap: int, rewards: memoryview[float], flags: memoryview[int]
    ) -> None:
        """A walker whose episode ended in the last call restarts instead.

        `flags` has four rows: terminated, truncated, at a goal, and took a step.
        """
        count = len(self.states)
        for walker in range(count):
            has_ended = flags[walker] != 0 or flags[count + walker] != 0
            if has_ended:
                self.restart(walker)
                rewards[walker] = 0
            else:
                rewards[walker] = self.step(walker, actions[walker])
            flags[walker] = not has_ended and self.ending != RUNNING
            flags[count + walker] = self.lengths[walker] >= cap
            flags[2 * count + walker] = not has_ended and self.ending == ARRIVED
            flags[3 * count + walker] = not has_ended

    def _move(self, walker: int, state: int) -> None:
        self.states[walker] = state
        facts, masks = walker * self.fact_count, walker * self.action_count
        _clear(self.facts, facts, facts + self.fact_count)
        _clear(self.masks, masks, masks + self.action_count)
        for at in range(self.space.find_facts(state)):
            if self.columns[self.space.facts[at]] >= 0:
                self.facts[facts + self.columns[self.space.facts[at]]] = 1
        is_goal = self.space.is_goal(state)
        count = 0 if is_goal else self.space.find_operators(state)
        for at in range(count):
            action = self.actions[self.space.operators[at]]
            if action >= 0:
                self.masks[masks + action] = 1
        self.ending = ARRIVED if is_goal else RUNNING if count else STUCK
        self.endings[walker] = self.ending

    def _forget_states(self) -> None:
        old = self.space
        self.space = StateSpace(self.packed, old.budget)
        for walker in range(len(self.states)):
            self.states[walker] = self.space.adopt(old, self.states[walker])
