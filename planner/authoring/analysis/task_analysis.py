"""What checking and explaining share: relaxed reachability, mutexes and the state graph."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from planner.authoring.analysis.sub_budget import SubBudget
from planner.errors import InputError
from planner.grounding.grounder import Reach, ground_with_reach
from planner.language.interpreter import Answers, LiftedState
from planner.language.model import EQUALS, Atom, Binding, Condition, Fact, Not, Task
from planner.language.normal_form import free_variables, literals
from planner.language.notation import condition_text
from planner.language.usage import Usage
from planner.mdp.state_graph import StateGraph
from planner.runtime.budget import Budget
from planner.runtime.build import hot_work
from planner.search.solution import Solution
from planner.search.solving import find_plan
from planner.search.strategy import FAST
from planner.states.mutex_groups import mutex_groups
from planner.states.packed_task import PackedTask
from planner.states.space import StateSpace
from planner.wording import listed

ALL_STATES = 2**31 - 1
_SOLVING_WORK = 100_000_000  # a fifth of a second, since `check` has more to do than find a plan


class RelaxedState(LiftedState):
    """Relaxed reachability as a state: a literal holds unless grounding proved it impossible.

    So a fact and its negation may both hold. Conditions must be in normal form.
    """

    def __init__(self, task: Task, reach: Reach, budget: Budget) -> None:
        possible = {**task.initial, **dict.fromkeys(reach.facts, 0)}
        super().__init__(replace(task, initial=possible, strata=()), budget)
        self._start = task.initial
        self._is_constant = reach.facts

    def can_match(self, parts: Iterable[Condition], binding: Binding) -> bool:
        return next(self.solutions(parts, binding), None) is not None

    def _holds(self, condition: Condition, binding: Binding, answers: Answers) -> bool:
        atom = condition.part if isinstance(condition, Not) else None
        if isinstance(atom, Atom) and atom.predicate != EQUALS:
            fact = atom.fact(binding)
            return not self._is_constant.get(fact, fact in self._start)
        return super()._holds(condition, binding, answers)


class TaskAnalysis:
    """Grounds the task within `budget`. All further work has `seconds` more."""

    def __init__(self, task: Task, budget: Budget, seconds: float | None) -> None:
        self.task = task
        before = budget.work
        self.ground, self.reach = ground_with_reach(task, budget)
        self.grounding_work = budget.work - before
        self.budget = SubBudget(budget, seconds)
        self.graph: StateGraph | None = None

    @cached_property
    def relaxed(self) -> RelaxedState:
        return RelaxedState(self.task, self.reach, self.budget)

    @cached_property
    def usage(self) -> Usage:
        return Usage(self.task, self.budget)

    @cached_property
    def packed(self) -> PackedTask:
        return PackedTask(self.ground, self.budget)

    @cached_property
    def starting_facts(self) -> defaultdict[str, list[Fact]]:
        """By their predicate."""
        facts = defaultdict(list)
        for fact in self.task.initial:
            facts[fact[0]].append(fact)
        return facts

    @property
    def has_all_states(self) -> bool:
        return bool(self.graph and self.graph.is_complete)

    @property
    def has_goal_state(self) -> bool:
        return bool(self.graph and self.graph.first_goal >= 0)

    @property
    def impossible_goals(self) -> list[Condition]:
        return [goal for goal, own in self.reach.goals if own is None]

    @cached_property
    def goal_facts(self) -> set[Fact]:
        """The ground facts that the goal wants true."""
        wanted = (atom for atom, holds in literals(self.task.goal) if holds)
        return {atom.fact({}) for atom in wanted if not free_variables(atom)}

    @cached_property
    def mutex_groups(self) -> list[list[int]]:
        return mutex_groups(self.ground, self.budget)

    @cached_property
    def exclusive_goals(self) -> list[int]:
        """The indexes of two goals that are in one mutex group, if there are any."""
        owners = {
            literal >> 1: place
            for place, (_, own) in enumerate(self.reach.goals)
            for literal in own or ()
            if not literal & 1
        }
        for group in self.mutex_groups if len(owners) > 1 else ():
            if len(places := sorted({owners[fact] for fact in group if fact in owners})) > 1:
                return places[:2]
        return []

    def explored(self, work: float, ends_at_goals: bool = True) -> StateGraph | None:
        """Explores as many states as the work allows. A graph that stops at goals is kept."""
        graph = self.graph if ends_at_goals else None
        with self.budget.trying(time_share=1 / 2):
            graph = graph or StateGraph(StateSpace(self.packed, self.budget), ends_at_goals)
        with self.budget.trying(self.budget.unless_timed(work), time_share=1 / 2):
            if graph:
                graph.explore(ALL_STATES)
        if ends_at_goals:
            self.graph = graph
        return graph

    def has_plan(self) -> bool | None:
        """None if a brief look does not settle it."""
        if self.impossible_goals:
            return False
        if self.has_goal_state or self.has_all_states:
            return self.has_goal_state
        if self.exclusive_goals:
            return False
        work = self.budget.unless_timed(2 * self.grounding_work + hot_work(_SOLVING_WORK))
        status = self.attempt(self.task, work).status
        return None if status == "limit" else status == "solved"

    def attempt(self, task: Task, work: float) -> Solution:
        """Looks briefly for any plan of this task, or of a changed copy."""
        with self.budget.trying(work), suppress(InputError):  # it may have a step without a cost
            self.budget.check()
            return find_plan(task.determinization(), [FAST], self.budget)
        return Solution()

    def written(self, condition: Condition, binding: Binding | None = None) -> str:
        return condition_text(condition, binding or {}, self.task.language)

    def quoted(self, condition: Condition, binding: Binding | None = None) -> str:
        return f"`{self.written(condition, binding)}`"

    def steps_text(self, operators: list[int]) -> str:
        return listed([self.ground.steps[operator].code for operator in operators], 12, "then")

    def way_text(self, operators: list[int]) -> str:
        return f"after {self.steps_text(operators)}" if operators else "at the start"
