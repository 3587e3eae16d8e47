"""Goals that are reachable in the delete relaxation, but in no real state all at once."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.explaining import limits
from planner.authoring.explaining.edits import Edit, with_goals
from planner.authoring.replaying.failed_conditions import position_of
from planner.grounding.grounder import DISJUNCTION
from planner.language.model import ALWAYS, Atom, Condition, Fact, Not, Remark, Step
from planner.language.normal_form import free_variables, literals
from planner.mdp.state_graph import StateGraph
from planner.runtime.budget import INTERPRETED_WORK
from planner.runtime.build import hot_work
from planner.runtime.rows import Rows
from planner.source import NOWHERE, Position
from planner.wording import counted, listed

_MAX_ACHIEVERS = 40
_MAX_LINKS = 8
_MAX_FOR_PAIRS = 40
_MAX_DROPS = 3
_DROP_WEIGHT = 66


class Subgoal(NamedTuple):
    """A condition, as its text and as ground literals."""

    text: str  # for a sentence
    literals: list[int]
    position: Position
    # Only of a part of the goal: the condition, and how the task writes it.
    condition: Condition = ALWAYS
    name: str = ""


class Conflict(NamedTuple):
    goals: list[Subgoal]  # proved never to hold together
    is_minimal: bool  # it is proved that every smaller set can hold

    def facts(self) -> list[Fact]:
        """The goals as facts, if each is one."""
        facts = [each.condition.fact({}) for each in self.goals if isinstance(each.condition, Atom)]
        return facts if len(facts) == len(self.goals) else []


def minimal_set(size: int, can_hold: Callable[[set[int]], bool | None]) -> tuple[list[int], bool]:
    """Shrinks an unsatisfiable set by dropping ever smaller parts, as delta debugging does.

    `can_hold` returns None if it does not know. The flag says that the result is proved minimal.
    """
    kept, cut, is_minimal = list(range(size)), size, True
    while cut > 1:
        cut, at, is_minimal = (cut + 1) // 2, 0, True
        while at < len(kept):
            rest = kept[:at] + kept[at + cut :]
            answer = can_hold(set(rest)) if rest else True
            if answer is False:
                kept = rest
            else:
                at, is_minimal = at + cut, is_minimal and bool(answer)
    return kept, is_minimal


class _Cooccurrence:
    """Which subgoals hold together in the explored states, with the first state of each set."""

    def __init__(self, subgoals: Sequence[Subgoal], graph: StateGraph | None) -> None:
        self.subgoals = subgoals
        self.states: dict[frozenset[int], int] = {}
        if graph:
            self._budget = budget = graph.space.budget
            rows = Rows(budget, [subgoal.literals for subgoal in subgoals])
            for flags, state in budget.paced(graph.truth_patterns(rows).items()):
                self.states[frozenset(at for at, flag in enumerate(flags) if flag)] = state

    def has_seen(self, chosen: set[int]) -> bool:
        if self.states:
            self._budget.spend(INTERPRETED_WORK + 30 * len(self.states))
        return any(chosen <= seen for seen in self.states)

    @property
    def nearest(self) -> frozenset[int]:
        return max(self.states, key=len)

    def never_together(self) -> list[Subgoal]:
        """A minimal set that has not been seen, and one of the smallest if it has two or less."""
        numbers = range(len(self.subgoals))
        pairs = combinations(numbers, 2) if len(numbers) <= _MAX_FOR_PAIRS else ()
        small = (each for each in (*combinations(numbers, 1), *pairs) if not self.has_seen({*each}))
        chosen = next(small, None) or minimal_set(len(numbers), self.has_seen)[0]
        return [self.subgoals[at] for at in chosen]


class Conflicts:
    """For a task that is proved to have no plan, though none of its goals is impossible."""

    def __init__(self, analysis: TaskAnalysis) -> None:
        self._analysis = analysis
        self._graph = analysis.graph
        quoted, written = analysis.quoted, analysis.written
        self.goals = [
            Subgoal(quoted(goal), own or [], position_of(goal), goal, written(goal))
            for goal, own in analysis.reach.goals
        ]
        self._seen = _Cooccurrence(self.goals, self._graph)

    def conflict(self) -> Conflict:
        if self._analysis.has_all_states:
            return Conflict(self._seen.never_together(), True)
        places = self._analysis.exclusive_goals or range(len(self.goals))
        chosen, is_minimal = minimal_set(
            len(places), lambda kept: self._can_hold({places[at] for at in kept})
        )
        return Conflict([self.goals[places[at]] for at in chosen], is_minimal)

    def drops(self, goals: Sequence[Subgoal]) -> Iterator[Edit]:
        """Guesses that one of these goals is a mistake, the last first."""
        for goal in goals[::-1][:_MAX_DROPS]:
            rest = [other.condition for other in self.goals if other is not goal]
            remark = Remark(f"should the goal {goal.text} be dropped or changed?", goal.position)
            apply = partial(with_goals, self._analysis.task, rest)
            proof = "Without it there is a plan."
            yield Edit(_DROP_WEIGHT, remark, apply, drops_a_goal=True, proof=proof)

    def nearest(self) -> Iterator[Remark]:
        """The state that meets the most goals. With only one goal, that says nothing."""
        if self._graph and len(self.goals) > 1:
            yield self._nearest(self._seen, "goal")

    def below(self, goal: Subgoal) -> Iterator[Remark]:
        """Why a goal holds in no state: a chain through the achievers that come nearest."""
        if not self._analysis.has_all_states:
            return
        parts = [self._subgoal(each, goal.position) for each in goal.literals]
        seen = _Cooccurrence(parts, self._graph)
        owner, passed = "the goal", set[int]()
        for _ in range(_MAX_LINKS):
            apart = seen.never_together()
            texts = listed([subgoal.text for subgoal in apart])
            if apart[1:]:
                yield Remark(f"{owner} needs {texts}, which never hold together", apart[0].position)
                yield self._nearest(seen, "condition")
                return
            if passed or goal.literals[1:]:
                yield Remark(f"{owner} needs {texts}, which never holds", apart[0].position)
            passed.update(apart[0].literals)
            ways = [
                (_Cooccurrence(subgoals, self._graph), name)
                for name, subgoals in self._achievers(apart[0])
                if not any(passed.intersection(subgoal.literals) for subgoal in subgoals)
            ]
            ways = [way for way in ways if len(way[0].nearest) < len(way[0].subgoals)]
            if not ways:
                return
            seen, name = min(ways, key=lambda way: _distance(way[0]))
            owner = f"to make {texts} hold, {name}"

    def _can_hold(self, chosen: set[int]) -> bool | None:
        if self._seen.has_seen(chosen):
            return True
        task = with_goals(self._analysis.task, (self.goals[at].condition for at in sorted(chosen)))
        found = self._analysis.attempt(task, hot_work(limits.SUBSET_WORK))
        return None if found.status == "limit" else found.status == "solved"

    def _nearest(self, seen: _Cooccurrence, noun: str) -> Remark:
        graph, met = self._graph, seen.nearest
        assert graph
        states = counted(graph.state_count, "state")
        among = f"the {states} that {'can be reached' if graph.is_complete else 'were looked at'}"
        lacking = listed([each.text for at, each in enumerate(seen.subgoals) if at not in met])
        way = self._analysis.way_text(graph.way_to(seen.states[met]))
        return Remark(
            f"of {among}, the nearest meets {len(met)} of {counted(len(seen.subgoals), noun)}: "
            f"{way}, it lacks {lacking}",
            NOWHERE,
        )

    def _achievers(self, subgoal: Subgoal) -> Iterator[tuple[str, list[Subgoal]]]:
        """The ground rules that achieve a literal, each with its conditions."""
        ground, literal = self._analysis.ground, subgoal.literals[0]
        rules = ground.rules
        changes = rules.deletes if literal & 1 else rules.adds
        for rule in changes.inverted(len(ground.facts)).row(literal >> 1)[:_MAX_ACHIEVERS]:
            step, own = None, [rule]
            if not rules.is_axiom(rule):
                own += [rules.owners.get(rule)] * rules.is_effect(rule)
                step = ground.steps[own[-1]]
            needed = [2 * fact for each in own for fact in rules.preconditions.row(each)]
            needed += [2 * f + 1 for each in own for f in rules.negative_preconditions.row(each)]
            subgoals = [self._subgoal(n, subgoal.position, step) for n in dict.fromkeys(needed)]
            yield str(step or "one of its rules"), subgoals

    def _subgoal(self, literal: int, position: Position, step: Step | None = None) -> Subgoal:
        fact = self._analysis.ground.facts[literal >> 1]
        if step:
            binding, position = step.binding, step.operator.position
            for atom, _ in literals(step.operator.precondition):
                if free_variables(atom).keys() <= binding.keys() and atom.fact(binding) == fact:
                    position = atom.position
        if fact[0] == DISJUNCTION:
            return Subgoal("one of several alternatives", [literal], position)
        condition: Condition = Atom(fact[0], fact[1:], position)
        text = self._analysis.quoted(Not(condition) if literal & 1 else condition)
        return Subgoal(text, [literal], position)


def _distance(seen: _Cooccurrence) -> tuple[int, int]:
    """How many subgoals are never seen at all, and how many the nearest state lacks."""
    size = len(seen.subgoals)
    return size - len(frozenset().union(*seen.states)), size - len(seen.nearest)
