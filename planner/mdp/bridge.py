"""The bridge: a ground task as a Markov decision process."""

from planner.errors import LimitReached
from planner.runtime.arrays import grown, zeros
from planner.runtime.budget import Budget
from planner.runtime.random_numbers import RandomNumbers
from planner.runtime.stack import Stack
from planner.states.packed_task import PackedTask
from planner.states.space import StateSpace

UNTRIED = -1
MAX_ACTIONS = 10**9  # arrays at most double, so their indexes stay within 31 bits


class MDP:
    """The states found so far: it grows as `successor` is called. The start is state 0.

    Each state has its own actions, numbered `first_actions[s]` up to `first_actions[s + 1]`: one
    for every applicable step. A goal has none, so a state without actions ends an episode. An
    action's branch `b` is the ground operator `operators[action] + b`.

    `next_states` has where an action without chance leads, or `UNTRIED`. For one with chance it
    has `-2 - place`, and `branch_states` has the same for each branch from that place on.
    """

    def __init__(self, packed: PackedTask, budget: Budget) -> None:
        self.packed = packed
        self.task = packed.task
        self.budget = budget
        self.space = StateSpace(packed, budget)
        self.branch_counts = packed.task.branch_counts
        self.probabilities = packed.task.probabilities
        self.state_count = 0
        self.action_count = 0
        self.untried_count = 0  # of branches
        self.goal_count = 0
        self.first_actions = zeros("i", 1024)
        self.is_goal = zeros("b", 1024)
        self.operators = zeros("i", 1024)
        self.next_states = zeros("i", 1024)
        self.branch_states = Stack(budget)
        self.add_state()

    def is_terminal(self, state: int) -> bool:
        return self.first_actions[state] == self.first_actions[state + 1]

    def branch_count(self, action: int) -> int:
        return self.branch_counts[self.operators[action]]

    def probability(self, action: int, branch: int) -> float:
        return self.probabilities[self.operators[action] + branch]

    def draw(self, action: int, random: RandomNumbers) -> int:
        """Samples one of the action's branches, which are its outcomes."""
        first, branch = self.operators[action], 0
        if self.branch_counts[first] > 1:
            left = random.fraction()
            for earlier in range(first, first + self.branch_counts[first] - 1):
                left -= self.probabilities[earlier]
                branch += left >= 0
        return branch

    def successor(self, state: int, action: int, branch: int) -> int:
        if self.branch_count(action) == 1:
            if self.next_states[action] == UNTRIED:
                next_state = self._discover(state, self.operators[action])
                self.next_states[action] = next_state
            return self.next_states[action]
        if self.next_states[action] == UNTRIED:
            self.next_states[action] = -2 - self.branch_states.count
            for _ in range(self.branch_count(action)):
                self.branch_states.push(UNTRIED)
        place = -2 - self.next_states[action] + branch
        if self.branch_states.items[place] == UNTRIED:
            next_state = self._discover(state, self.operators[action] + branch)
            self.branch_states.items[place] = next_state
        return self.branch_states.items[place]

    def known_successor(self, action: int, branch: int) -> int:
        """Like `successor`, but it gives `UNTRIED` and adds no state if the branch is untried."""
        if self.next_states[action] >= UNTRIED:
            return self.next_states[action]
        return self.branch_states.items[-2 - self.next_states[action] + branch]

    def explore(self, state_limit: int) -> bool:
        """Tries every branch in every state. False if there are more states than the limit."""
        state = 0
        while state < self.state_count:
            for action in range(self.first_actions[state], self.first_actions[state + 1]):
                for branch in range(self.branch_count(action)):
                    self.successor(state, action, branch)
                if self.state_count > state_limit:
                    return False
            state += 1
        return True

    def explore_all(self, state_limit: int) -> None:
        if not self.explore(state_limit):
            raise LimitReached(f"the task has more states than the limit of {state_limit:,}")

    def actions(self, state: int) -> range:
        return range(self.first_actions[state], self.first_actions[state + 1])

    def fact_numbers(self, state: int) -> list[int]:
        return self.space.fact_numbers(state)

    def facts(self, state: int) -> tuple[str, ...]:
        """The state's true facts, without those that never change."""
        return self.task.named(self.fact_numbers(state))

    def size(self) -> int:
        """The bytes of this and a Q-table, estimated from counts so that it is reproducible."""
        return self.state_count * (8 * self.space.width + 24) + 24 * self.action_count

    def _discover(self, state: int, operator: int) -> int:
        next_state = self.space.successor(state, operator)
        while self.state_count <= next_state:  # a limit may have interrupted an earlier call
            self.add_state()
        self.untried_count -= 1
        return next_state

    def add_state(self) -> None:
        """Gives the next state its actions."""
        is_goal = self.space.is_goal(self.state_count)
        count = 0 if is_goal else self.space.find_operators(self.state_count)
        self._make_room(count)
        for at in range(count):
            if self.branch_counts[self.space.operators[at]]:
                self._add_action(self.space.operators[at])
        self.untried_count += count
        self._end_state(is_goal)

    def _make_room(self, actions: int) -> None:
        """For one more state, with that many actions."""
        room = len(self.operators) - self.action_count
        if self.state_count + 2 > len(self.first_actions) or actions > room:
            self._grow(actions)

    def _add_action(self, operator: int) -> None:
        self.operators[self.action_count] = operator
        self.next_states[self.action_count] = UNTRIED
        self.action_count += 1

    def _end_state(self, is_goal: bool) -> None:
        self.first_actions[self.state_count + 1] = self.action_count
        self.is_goal[self.state_count] = is_goal
        self.goal_count += is_goal
        self.state_count += 1

    def _grow(self, new_actions: int) -> None:
        if new_actions > MAX_ACTIONS - self.action_count:
            raise LimitReached(f"the limit of {MAX_ACTIONS:,} actions in all states was reached")
        self.first_actions = grown(self.first_actions, self.state_count + 2, self.budget)
        self.is_goal = grown(self.is_goal, self.state_count + 2, self.budget)
        self.operators = grown(self.operators, self.action_count + new_actions, self.budget)
        self.next_states = grown(self.next_states, self.action_count + new_actions, self.budget)
