"""Labelled real-time dynamic programming (Bonet and Geffner 2003)."""

from planner.heuristics import HEURISTICS
from planner.mdp.bridge import MDP
from planner.mdp.objective import REACH_GOAL
from planner.mdp.policies.policy import GIVE_UP, Policy
from planner.mdp.rewards import Rewards, penalty_of
from planner.runtime.arrays import grown, zeros
from planner.runtime.random_numbers import RandomNumbers
from planner.runtime.stack import Stack

PENALTY_STEPS = 1000
RESIDUAL = 1e-4  # as a share of the cheapest step
ROUNDING = 1e-13  # as a share of a value
BACKUPS_PER_ACTION = 50  # in one call of `solve`
OPEN, SOLVED, CHECKING = range(3)


class LRTDP(Policy):
    """Minimises the mean cost when giving up has a high price, so it need not see every state.

    A new state's value is the heuristic's, on the all-outcomes determinization. A state
    is solved once no state that the greedy policy reaches from it would change its value.

    As in improved LAO* (Hansen and Zilberstein 2001), that check goes on past a changed state
    unless it is new, so that one pass carries a change through a large cycle.
    """

    def __init__(self, mdp: MDP, heuristic: str) -> None:
        super().__init__(mdp)
        task, budget = mdp.task, mdp.budget
        self.meter = budget
        self.heuristic = HEURISTICS[heuristic](mdp.space, task.costs)
        self.cost_unit = float(task.cost_unit)
        estimate = self.cost_unit * self.heuristic.estimate(0)
        self.penalty = max(penalty_of(task, PENALTY_STEPS), 100 * estimate)
        self.rewards = rewards = Rewards(task, REACH_GOAL, self.penalty).of_operator
        self.residual = -RESIDUAL * max(rewards, default=0.0)
        self.random = RandomNumbers(0)
        self.values = zeros("d", 1024)
        self.estimates = zeros("d", 1024)  # negative in a goal, and in a proven dead end
        self.is_expanded = Stack(budget)
        self.labels = Stack(budget)
        self.trial = Stack(budget)
        self.checked = Stack(budget)
        self.best_value = 0.0
        self.backups = 0
        self.is_restarted = False
        self._estimate_new_states(-1)

    def solve(self, starts: list[int]) -> bool:
        """Runs trials from each state in turn. False if the values converge too slowly."""
        earlier = self.backups
        for start in starts:
            while self.labels.items[start] != SOLVED:
                if self._is_slow(earlier):
                    return False
                self._run_trial(start, earlier)
        return True

    def restart(self, states: list[int], values: list[float]) -> None:
        """Sets better values for these states, and labels every state as unsolved again."""
        self.is_restarted = True
        for state, value in zip(states, values, strict=True):
            self.values[state] = value
        for state in range(self.labels.count):
            if self.estimates[state] >= 0:
                self.labels.items[state] = OPEN
            elif not self.mdp.is_goal[state]:
                self.values[state] = self.penalty

    def action(self, state: int) -> int:
        return GIVE_UP if self.estimates[state] < 0 else self._greedy(state)

    def _is_slow(self, earlier_backups: int) -> bool:
        return self.backups - earlier_backups > BACKUPS_PER_ACTION * self.mdp.action_count

    def _run_trial(self, state: int, earlier_backups: int) -> None:
        self.trial.count = 0
        while self.labels.items[state] != SOLVED and not self._is_slow(earlier_backups):
            self.trial.push(state)
            action = self._back_up(state)
            if action == GIVE_UP:
                break
            state = self._draw_other_state(state, action)
        # Backwards, so that one trial carries what it met at its end to its start.
        for at in range(self.trial.count - 1, -1, -1):
            self._back_up(self.trial.items[at])
        while (
            self.trial.count
            and not self._is_slow(earlier_backups)
            and self._check_solved(self.trial.pop())
        ):
            pass

    def _draw_other_state(self, state: int, action: int) -> int:
        """Where the action leads when it is repeated until it leaves the state.

        After a restart the expanded states have converged, so an unexpanded one is preferred.
        """
        left = self.random.fraction() * self._chance_of_leaving(state, action)
        drawn = state
        for branch in range(self.mdp.branch_count(action)):
            next_state = self.mdp.known_successor(action, branch)
            is_new = (
                self.labels.items[next_state] == OPEN and not self.is_expanded.items[next_state]
            )
            if is_new and self.is_restarted:
                return next_state
            if next_state != state and left >= 0:
                drawn = next_state
                left -= self.mdp.probability(action, branch)
        return drawn

    def _chance_of_leaving(self, state: int, action: int) -> float:
        chance = 0.0
        for branch in range(self.mdp.branch_count(action)):
            if self.mdp.known_successor(action, branch) != state:
                chance += self.mdp.probability(action, branch)
        return chance

    def _back_up(self, state: int) -> int:
        action = self._greedy(state)
        self.values[state] = self.best_value
        return action

    def _greedy(self, state: int) -> int:
        """The best action, repeated until it leaves. Its value is left in `best_value`."""
        if not self.is_expanded.items[state]:
            self._expand(state)
        best, best_value = GIVE_UP, self.penalty
        for action in range(self.mdp.first_actions[state], self.mdp.first_actions[state + 1]):
            value, leaving = -self.rewards[self.mdp.operators[action]], 0.0
            for branch in range(self.mdp.branch_count(action)):
                next_state = self.mdp.known_successor(action, branch)
                if next_state != state:
                    chance = self.mdp.probability(action, branch)
                    value += chance * self.values[next_state]
                    leaving += chance
            self.meter.spend(5 * self.mdp.branch_count(action))
            self.backups += 1
            if value < best_value * leaving:
                best, best_value = action, value / leaving
        self.best_value = best_value
        return best

    def _expand(self, state: int) -> None:
        """Generates the successors, and gives the new ones their first values.

        If only one action leads to new states, the heuristic has nothing to rank. They then inherit
        this state's estimate, which saves many slow calls in a long corridor.
        """
        actions_to_new_states, cost = 0, 0.0
        for action in range(self.mdp.first_actions[state], self.mdp.first_actions[state + 1]):
            known = self.mdp.state_count
            for branch in range(self.mdp.branch_count(action)):
                self.mdp.successor(state, action, branch)
            if self.mdp.state_count > known:
                actions_to_new_states += 1
                cost = -self.rewards[self.mdp.operators[action]]
        inherited = max(0.0, self.estimates[state] - cost)
        self._estimate_new_states(inherited if actions_to_new_states == 1 else -1)
        self.is_expanded.items[state] = 1

    def _check_solved(self, start: int) -> bool:
        is_solved = True
        self.checked.count = done = 0
        self._queue(start)
        while done < self.checked.count:
            state = self.checked.items[done]
            done += 1
            is_new = not self.is_expanded.items[state]
            action = self._greedy(state)
            change = abs(self.best_value - self.values[state])
            is_settled = change <= self.residual + ROUNDING * self.best_value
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

    def _queue(self, state: int) -> None:
        if self.labels.items[state] == OPEN:
            self.labels.items[state] = CHECKING
            self.checked.push(state)

    def _estimate_new_states(self, inherited: float) -> None:
        """Their values start at `inherited`, or at the heuristic's estimate if that is negative."""
        if self.mdp.state_count > len(self.estimates):
            self.values = grown(self.values, self.mdp.state_count, self.mdp.budget)
            self.estimates = grown(self.estimates, self.mdp.state_count, self.mdp.budget)
        for state in range(self.labels.count, self.mdp.state_count):
            estimate = inherited
            if self.mdp.is_terminal(state):
                estimate = -1
            elif inherited < 0:
                estimate = self.cost_unit * self.heuristic.estimate(state)
            self.estimates[state] = estimate
            if not self.mdp.is_goal[state]:
                self.values[state] = self.penalty if estimate < 0 else estimate
            self.is_expanded.push(0)
            self.labels.push(SOLVED if estimate < 0 else OPEN)
