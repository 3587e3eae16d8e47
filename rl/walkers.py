"""The compiled core of the Gymnasium environments: several episodes, stepped into flat arrays."""

from array import array

from planner.errors import SettingError
from planner.runtime.budget import Budget
from planner.states.packed_task import PackedTask
from planner.states.space import StateSpace
from rl.bridge.chances import Chances
from rl.bridge.random_numbers import RandomNumbers
from rl.bridge.rewards import Rewards
from rl.hidden.screen import Screen

MOST_KEPT_STATES = 1_000_000  # then the space starts afresh, so that memory stays bounded
RUNNING, ARRIVED, STUCK = range(3)
SUCCESS = ARRIVED  # for uncompiled code, which cannot see a compiled constant


class Walkers:
    """An action is a step's number, or the screen's. `facts` and `masks` have a row each."""

    def __init__(
        self,
        packed: PackedTask,
        rewards: Rewards,
        count: int,
        facts: memoryview[int],
        masks: memoryview[int],
        screen: Screen | None,
    ) -> None:
        task = packed.task
        self.packed = packed
        self.space = StateSpace(packed, Budget())
        self.most_kept = MOST_KEPT_STATES + 2 * count
        self.chances = Chances(task)
        self.random = RandomNumbers(0)
        self.counters = array("Q", range(count))  # of each walker's own random numbers
        self.screen = screen
        self.columns = array("i", range(len(task.facts) + 1))  # of the facts; -1 if hidden
        if self.screen is None:
            self.operators = array("i", task.first_operators())
            self.actions = array("i", [-1]) * len(task.costs)  # at each step's first operator
            for action in range(len(self.operators)):
                self.actions[self.operators[action]] = action
        else:
            self.operators, self.actions = self.screen.idle_operators, self.screen.action_of
            shown = 0
            for fact in range(len(task.facts)):
                self.columns[fact] = shown if self.screen.is_visible[fact] else -1
                shown += self.screen.is_visible[fact]
        self.operator_rewards = rewards.of_operator
        self.goal_reward = rewards.at_goal
        self.dead_end_reward = rewards.at_dead_end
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
        self.counters[walker] = seed

    def follow(self, other: Walkers) -> int:
        """Goes on from where those of the same task are."""
        for walker in range(len(self.states)):
            self._move(walker, self.space.adopt(other.space, other.states[walker]))
            self.lengths[walker] = other.lengths[walker]
            self.counters[walker] = other.counters[walker]
        return 0

    def restart(self, walker: int) -> int:
        self.lengths[walker] = 0
        return self._move(walker, 0)

    def step(self, walker: int, action: int) -> float:
        """The reward. An action that does not apply changes nothing, but is paid for."""
        if not 0 <= action < self.action_count:
            raise SettingError(f"there is no action {action}")
        self.lengths[walker] += 1
        self.length, self.ending = self.lengths[walker], self.endings[walker]
        if self.ending != RUNNING:
            return 0.0
        operator = self.operators[action]
        if self.screen is not None and self.screen.may_clash:
            self.screen.look_at(self.space, self.states[walker])
            operator = operator if self.screen.meaning(action) < 0 else self.screen.meaning(action)
        reward = self.operator_rewards[operator]
        if self.masks[walker * self.action_count + action]:
            if self.space.registry.count > self.most_kept:
                self._forget_states()
            self.random.counter = self.counters[walker]
            branch = self.chances.draw(operator, self.random)
            self.counters[walker] = self.random.counter
            self._move(walker, self.space.successor(self.states[walker], operator + branch))
        if self.ending != RUNNING:
            reward += self.goal_reward if self.ending == ARRIVED else self.dead_end_reward
        return reward

    def step_all(
        self,
        actions: memoryview[int],
        cap: int,
        rewards: memoryview[float],
        terminated: memoryview[int],
        truncated: memoryview[int],
    ) -> int:
        """A walker whose flags are set from the last call restarts instead."""
        for walker in range(len(self.states)):
            if terminated[walker] or truncated[walker]:
                self.restart(walker)
                rewards[walker] = terminated[walker] = truncated[walker] = 0
            else:
                rewards[walker] = self.step(walker, actions[walker])
                terminated[walker] = self.ending != RUNNING
                truncated[walker] = self.ending == RUNNING and self.length >= cap
        return 0

    def _move(self, walker: int, state: int) -> int:
        self.states[walker] = state
        facts, masks = walker * self.fact_count, walker * self.action_count
        for at in range(facts, facts + self.fact_count):
            self.facts[at] = 0
        for at in range(masks, masks + self.action_count):
            self.masks[at] = 0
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
        return 0

    def _forget_states(self) -> int:
        old = self.space
        self.space = StateSpace(self.packed, old.budget)
        for walker in range(len(self.states)):
            self.states[walker] = self.space.adopt(old, self.states[walker])
        return 0
