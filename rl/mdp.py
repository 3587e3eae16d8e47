"""The bridge: a ground task as a Markov decision process."""

from planner.errors import LimitReached
from planner.language.model import fact_text
from planner.runtime.arrays import grown, zeros
from planner.runtime.budget import Budget
from planner.states.packed_task import PackedTask
from planner.states.space import StateSpace

UNTRIED = -1
MOST_ACTIONS = 10**9  # arrays at most double, so their indexes stay within 31 bits


class MDP:
    """The part of a task that has been walked so far. The start is state 0.

    Each state has its own actions, numbered `first_actions[s]` up to `first_actions[s + 1]`: one
    for every applicable operator. A goal has none, so a state without actions ends an episode.
    """

    def __init__(self, packed: PackedTask, budget: Budget) -> None:
        self.task = packed.task
        self.budget = budget
        self.space = StateSpace(packed, budget)
        self.state_count = 0
        self.action_count = 0
        self.tried_count = 0
        self.goal_count = 0
        self.first_actions = zeros("i", 1024)
        self.is_goal = zeros("b", 1024)
        self.operators = zeros("i", 1024)
        self.next_states = zeros("i", 1024)
        self._add_state()

    def try_action(self, state: int, action: int) -> int:
        """Finds out where an action leads whose entry in `next_states` is still negative."""
        next_state = self.space.successor(state, self.operators[action])
        if next_state == self.state_count:
            self._add_state()
        self.next_states[action] = next_state
        self.tried_count += 1
        return next_state

    def explore(self, state_limit: int) -> bool:
        """Tries every action of every state. False if there are more states than the limit."""
        state = 0
        while state < self.state_count:
            for action in range(self.first_actions[state], self.first_actions[state + 1]):
                self.try_action(state, action)
                if self.state_count > state_limit:
                    return False
            state += 1
        return True

    def actions(self, state: int) -> range:
        return range(self.first_actions[state], self.first_actions[state + 1])

    def facts(self, state: int) -> tuple[str, ...]:
        """The state's true facts, without those that never change."""
        language = self.task.lifted.language
        numbers = [self.space.facts[at] for at in range(self.space.find_facts(state))]
        return tuple(sorted([fact_text(self.task.facts[number], language) for number in numbers]))

    def size(self) -> int:
        """Roughly the bytes that this and a table of values take. Counted, so that it repeats."""
        return self.state_count * (8 * self.space.width + 24) + 16 * self.action_count

    def _add_state(self) -> int:
        state = self.state_count
        is_goal = self.space.is_goal(state)
        count = 0 if is_goal else self.space.find_operators(state)
        if state + 2 > len(self.first_actions) or count > len(self.operators) - self.action_count:
            self._grow(count)
        for at in range(count):
            self.operators[self.action_count + at] = self.space.operators[at]
            self.next_states[self.action_count + at] = UNTRIED
        self.action_count += count
        self.first_actions[state + 1] = self.action_count
        self.is_goal[state] = is_goal
        self.goal_count += is_goal
        self.state_count += 1
        return 0

    def _grow(self, new_actions: int) -> None:
        if new_actions > MOST_ACTIONS - self.action_count:
            raise LimitReached(f"the limit of {MOST_ACTIONS:,} actions in all states was reached")
        self.first_actions = grown(self.first_actions, self.state_count + 2, self.budget)
        self.is_goal = grown(self.is_goal, self.state_count + 2, self.budget)
        self.operators = grown(self.operators, self.action_count + new_actions, self.budget)
        self.next_states = grown(self.next_states, self.action_count + new_actions, self.budget)
