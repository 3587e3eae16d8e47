"""Labelled real-time dynamic programming (Bonet and Geffner 2003)."""

from planner.heuristics import HEURISTICS
from planner.runtime.arrays import grown, zeros
from planner.runtime.stack import Stack
from rl.bridge.mdp import MDP
from rl.bridge.random_numbers import RandomNumbers
from rl.bridge.rewards import Rewards, penalty_of
from rl.policies.policy import GIVE_UP, Policy

RESIDUAL = 1e-4  # as a share of the cheapest step
OPEN, SOLVED, CHECKING = range(3)


class LRTDP(Policy):
    """Minimises the mean cost when giving up has a high price, so it need not see every state.

    A new state's value is the heuristic's, on the task in which outcomes can be chosen. A state
    is solved once no state that the greedy policy reaches from it would change its value.

    As in improved LAO* (Hansen and Zilberstein 2001), that check goes on past a changed state
    unless it is new, so that one pass carries a change through a large cycle.
    """

    def __init__(self, mdp: MDP, heuristic: str, penalty_steps: int) -> None:
        super().__init__(mdp)
        task, budget = mdp.task, mdp.budget
        self.meter = budget
        self.heuristic = HEURISTICS[heuristic](mdp.space, task.costs)
        self.cost_unit = float(task.cost_unit)
        estimate = self.cost_unit * self.heuristic.estimate(0)
        self.penalty = max(penalty_of(task, penalty_steps), 100 * estimate)
        rewards = Rewards(task, "cost", self.penalty)
        self.rewards = rewards.of_operator
        self.residual = -RESIDUAL * max(rewards.of_operator, default=0.0)
        self.random = RandomNumbers(0)
        self.values = zeros("d", 1024)
        self.labels = Stack(budget)
        self.trial = Stack(budget)
        self.checked = Stack(budget)
        self.best_value = 0.0
        self.backups = 0
        self._estimate_new_states()

    def solve(self, start: int) -> int:
        while self.labels.items[start] != SOLVED:
            state = start
            while self.labels.items[state] != SOLVED:
                self.trial.push(state)
                action = self._back_up(state)
                if action == GIVE_UP:
                    break
                state = self.mdp.successor(state, action, self.mdp.draw(action, self.random))
            while self.trial.count and self._check_solved(self.trial.pop()):
                pass
            self.trial.count = 0
        return 0

    def action(self, state: int) -> int:
        return self._greedy(state)

    def _back_up(self, state: int) -> int:
        action = self._greedy(state)
        self.values[state] = self.best_value
        return action

    def _greedy(self, state: int) -> int:
        """The best action by one step of look-ahead. Its value is left in `best_value`."""
        best, best_value = GIVE_UP, self.penalty
        for action in range(self.mdp.first_actions[state], self.mdp.first_actions[state + 1]):
            value = -self.rewards[self.mdp.operators[action]]
            for branch in range(self.mdp.branch_count(action)):
                next_state = self.mdp.successor(state, action, branch)
                if next_state >= self.labels.count:
                    self._estimate_new_states()
                value += self.mdp.probability(action, branch) * self.values[next_state]
            self.meter.spend(5 * self.mdp.branch_count(action))
            self.backups += 1
            if value < best_value:
                best, best_value = action, value
        self.best_value = best_value
        return best

    def _check_solved(self, start: int) -> bool:
        is_solved = True
        self.checked.count = done = 0
        self._queue(start)
        while done < self.checked.count:
            state = self.checked.items[done]
            done += 1
            is_new = self.mdp.known_successor(self.mdp.first_actions[state], 0) < 0
            action = self._greedy(state)
            is_settled = abs(self.best_value - self.values[state]) <= self.residual
            if not is_settled:
                is_solved = False
                self.values[state] = self.best_value
            if action != GIVE_UP and (is_settled or not is_new):
                for branch in range(self.mdp.branch_count(action)):
                    self._queue(self.mdp.successor(state, action, branch))
        while self.checked.count:
            state = self.checked.pop()
            self.labels.items[state] = SOLVED if is_solved else OPEN
            if not is_solved:
                self._back_up(state)
        return is_solved

    def _queue(self, state: int) -> int:
        if self.labels.items[state] == OPEN:
            self.labels.items[state] = CHECKING
            self.checked.push(state)
        return 0

    def _estimate_new_states(self) -> int:
        if self.mdp.state_count > len(self.values):
            self.values = grown(self.values, self.mdp.state_count, self.mdp.budget)
        for state in range(self.labels.count, self.mdp.state_count):
            is_over = self.mdp.is_terminal(state)
            estimate = -1 if is_over else self.heuristic.estimate(state)
            if not self.mdp.is_goal[state]:
                self.values[state] = self.penalty if estimate < 0 else self.cost_unit * estimate
            self.labels.push(SOLVED if estimate < 0 else OPEN)
        return 0
