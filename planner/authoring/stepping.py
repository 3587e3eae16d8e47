"""Plays a task one step at a time, on the lifted model."""

import random
import reprlib
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice

from planner.authoring.analysis.invariant_candidates import strips_parts
from planner.authoring.replaying.failed_conditions import closest, false_part, position_of
from planner.authoring.replaying.patterns import PatternIndex
from planner.authoring.replaying.step_names import StepNames, header_text, words_of
from planner.authoring.replaying.tracing import Change, change_of, steps_of
from planner.errors import InvalidPlan, SettingError
from planner.language.interpreter import LiftedState
from planner.language.model import (
    Binding,
    Condition,
    Fact,
    Operator,
    Remark,
    Step,
    Task,
    check_task,
    fact_text,
    marked_table,
    plain_number,
)
from planner.language.normal_form import free_variables, members, normal
from planner.language.notation import condition_text
from planner.results import Displayable
from planner.runtime.arguments import whole_number
from planner.runtime.budget import Budget, checked_budget
from planner.search.solution import Solution
from planner.search.solving import find_plan
from planner.search.strategy import DEFAULT_STAGES
from planner.source import printable
from planner.wording import approximately, counted, listed, plan_summary, sentence

_HINT_WORK = 5_000_000_000  # about ten seconds: as long as a player will wait


@dataclass(frozen=True)
class Hint:
    step: Step | None  # None at a goal, in a dead end, and if a limit came first
    text: str


def _plan_on_determinization(task: Task, budget: Budget) -> Solution:
    return find_plan(task.determinization(), DEFAULT_STAGES, budget)


class Stepper(Displayable):
    """A walk through a task. `seed` decides the outcomes of chance.

    `solver` gives the hints. By default it plans, with chance on the determinization.
    """

    def __init__(
        self,
        task: Task,
        *,
        seed: int = 0,
        solver: Callable[[Task, Budget], Solution] | None = None,
        budget: Budget | None = None,
    ) -> None:
        check_task(task)
        self.task = task
        self.budget = checked_budget(budget)
        self.changes: list[Change] = []
        self._solver = solver or _plan_on_determinization
        self._random = random.Random(seed)
        self._names = StepNames(task)
        ordered = sorted(task.objects, key=_in_natural_order)
        self._ranks = {name: rank for rank, name in enumerate(ordered)}
        self.world = LiftedState(task, self.budget)
        # For each step, the facts that it changed and the cost before it.
        self._undo_log: list[tuple[dict[Fact, bool], Fraction]] = []
        self._cost = Fraction(0)

    @property
    def plan(self) -> tuple[Step, ...]:
        return tuple(change.step for change in self.changes)

    @property
    def cost(self) -> int | float:
        return plain_number(self._cost)

    @property
    def is_goal(self) -> bool:
        return self.world.holds(self.task.goal, {})

    def facts(self, *, constant: bool = False) -> list[str]:
        """The true facts, derived ones too. Those that no operator touches only if `constant`."""
        true = self.world.facts if constant else self.world.fluent_facts()
        facts = {fact for fact in self.budget.paced(true) if not marked_table(fact[0])}
        for head in (rule.head for rule in self.task.rules):
            facts.update(map(head.fact, self.world.solutions([head], {})))
        return sorted(fact_text(fact, self.task.language) for fact in self.budget.paced(facts))

    def unmet_goals(self) -> list[str]:
        goals = members(normal(self.task.goal))
        unmet = [goal for goal in goals if not self.world.holds(goal, {})]
        return [condition_text(goal, {}, self.task.language) for goal in unmet]

    def steps(self) -> list[Step]:
        """Those that apply, in the order of their operators."""
        operators = self.task.operators
        facts = list(islice(self.world.fluent_facts(), len(operators)))
        if len(facts) < len(operators):  # then it is quicker to go by the facts
            numbers = {n for fact in [(), *facts] for n in self._operators_by_need.matching(fact)}
            operators = tuple(operators[number] for number in sorted(numbers))
        return [step for operator in operators for step in self._steps(operator, {})]

    def take(self, step: Step | str, outcome: int | None = None) -> Change:
        """A string is `go a c`, `(go a c)` or the header; it may stop once only one step fits.

        With chance the outcome is drawn, unless its number is given. The first is 1.
        """
        operator, binding = self._named(step)
        fitting = self._steps(operator, binding)
        if not fitting:
            lines = [f"{header_text(operator, binding)} does not apply."]
            raise InvalidPlan("\n".join([*lines, *(f"  {each}" for each in self.why_not(step))]))
        if fitting[1:]:
            choices = listed([each.code for each in fitting], joiner="or")
            raise InvalidPlan(f"Several steps fit: {choices}.")
        chances = [branch.probability for branch in operator.branches()]
        if outcome is None:
            outcome = 1 + self._random.choices(range(len(chances)), chances)[0]
        elif not 1 <= whole_number("outcome", outcome) <= len(chances):
            raise SettingError(f"{fitting[0]} has {counted(len(chances), 'outcome')}.")
        cost = self.task.cost_of(fitting[0])  # a step without one is refused before any change
        changed = self.world.take(fitting[0], outcome - 1)
        self._record(change_of(fitting[0], outcome - 1, changed, self.task.language), changed)
        self._cost += cost
        return self.changes[-1]

    def undo(self) -> Change | None:
        """Takes back the last step, if there is one."""
        if not self.changes:
            return None
        changed, self._cost = self._undo_log.pop()
        self.world.undo(changed)
        return self.changes.pop()

    def why_not(self, step: Step | str) -> list[Remark]:
        """The conditions that are false, or none if it applies.

        Objects that are left out are chosen so that it comes close to applying.
        """
        operator, binding = self._named(step)
        if self._steps(operator, binding):
            return []
        if empty := [each for each in operator.parameters if not self.task.objects_of(each)]:
            return [Remark(f"no object can be `{empty[0].name}`", operator.position)]
        binding, unmet = closest(self.world, members(normal(operator.precondition)), binding)
        return [self._why_false(part, binding, operator) for part in unmet]

    def hint(self) -> Hint:
        if self.is_goal:
            return Hint(None, "The goal holds already.")
        here = replace(self.task, initial=dict.fromkeys(sorted(self.world.facts), 0))
        with self.budget.stage(work_limit=self.budget.unless_timed(_HINT_WORK)):
            found = self._solver(here, self.budget)
        if found.status == "unsolvable":
            back = "Undo a step." if self.changes else "`plan check` says why."
            return Hint(None, f"This is a dead end: no steps lead to the goal. {back}")
        if not found.plan or found.cost is None:
            return Hint(None, sentence(f"No hint was found: {found.explanation}"))
        step = steps_of(self.task, found.plan[:1])[0]
        rest = plan_summary(len(found.plan), found.cost)
        if not self.task.has_chance:
            kind = "a cheapest plan" if found.optimal else "a plan"
            return Hint(step, f"Try {step}. It starts {kind} from here: {rest}.")
        if self._solver is _plan_on_determinization:
            return Hint(step, f"Try {step}. With luck it starts a plan from here: {rest}.")
        chance = approximately(found.chance or 0)
        return Hint(step, f"Try {step}. From here the goal can be reached with chance {chance}.")

    @cached_property
    def _operators_by_need(self) -> PatternIndex[int]:
        """Operator numbers, each filed under its rarest fluent precondition, or else under ()."""
        changing = self.task.fluents - {rule.head.predicate for rule in self.task.rules}
        needs = [
            [(a.predicate, *a.terms) for a in strips_parts(each).needs if a.predicate in changing]
            for each in self.budget.paced(self.task.operators)
        ]
        uses, index = Counter(need for own in needs for need in own), PatternIndex[int]()
        for number, own in enumerate(needs):
            index.add(min(own, key=uses.__getitem__, default=()), number)
        return index

    def _record(self, change: Change, changed: dict[Fact, bool]) -> None:
        self.changes.append(change)
        self._undo_log.append((changed, self._cost))

    def _named(self, step: Step | str) -> tuple[Operator, Binding]:
        if isinstance(step, Step):
            return step.operator, step.binding
        if not isinstance(step, str):
            raise SettingError(f"a step is a `Step` or a string, not {reprlib.repr(step)}")
        try:
            return self._names.partial(words_of(unicodedata.normalize("NFKC", step)) or [""])
        except InvalidPlan as error:
            raise type(error)(printable(f"`{step}` {error}")) from None

    def _steps(self, operator: Operator, binding: Binding) -> list[Step]:
        found = {}  # by their places in the order of the objects, as digits of one number
        for step in self.world.steps(operator, binding):
            place = 0
            for name in step.arguments:
                place = place * len(self._ranks) + self._ranks[name]
            found[place] = step
        return [found[place] for place in sorted(found)]

    def _why_false(self, part: Condition, binding: Binding, operator: Operator) -> Remark:
        history = " for every choice of objects"
        if all(variable in binding for variable in free_variables(part)):
            part, binding = false_part(self.world, part, True, binding)
            history, earlier = ", and has been from the start", self.world.copy()
            for at in reversed(range(len(self.changes))):
                earlier.undo(self._undo_log[at][0])
                if earlier.holds(part, binding):
                    history = f" since step {at + 1}, {self.changes[at].step}"
                    break
        text = condition_text(part, binding, self.task.language)
        return Remark(f"`{text}` is false{history}", position_of(part, operator.position))


def _in_natural_order(name: str) -> tuple[int, str]:
    """Numbers by their value, so that 2 comes before 10."""
    return len(name) if name.isdigit() else 0, name
