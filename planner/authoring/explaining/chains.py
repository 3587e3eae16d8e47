"""Backchains from a condition that fails even in the delete relaxation to its root cause."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import count, islice, pairwise, product
from typing import NamedTuple

from planner.authoring.analysis.empty_types import no_object_text, without_objects
from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.explaining.circles import closed_circle
from planner.authoring.explaining.needs import LIKELY, NO_OBJECT, POSSIBLE, SURE, Need
from planner.authoring.replaying.failed_conditions import closest, partly_bound
from planner.authoring.replaying.step_names import header_text
from planner.language.model import (
    EQUALS,
    Atom,
    Binding,
    Condition,
    Fact,
    Junction,
    Not,
    Operator,
    Remark,
    Task,
    Variable,
    marked_table,
)
from planner.language.normal_form import as_literal, free_variables, members, normal
from planner.language.pddl.cautions import can_fit, type_text
from planner.language.usage import is_two_way
from planner.wording import listed

_MAX_NEEDS = 300
_MAX_CANDIDATES = 200  # values to look through for some that an achiever is meant for
_MAX_WAYS = 4  # values to follow for one condition, among those that the others allow


class Achiever(NamedTuple):
    """An effect of an operator, or a derived predicate's rule."""

    atom: Atom
    adds: bool
    parts: tuple[Condition, ...]
    operator: Operator | None


def achievers_of(task: Task) -> Iterator[Achiever]:
    for operator in task.operators:
        own = members(normal(operator.precondition))
        for effect in operator.all_effects:
            parts = (*own, *members(normal(effect.condition)))
            yield Achiever(effect.atom, effect.adds, parts, operator)
    for head, body in task.rules:
        for adds in (True, False):
            yield Achiever(head, adds, members(normal(body, adds)), None)


class _Blocker(NamedTuple):
    """A literal that keeps a condition from holding, under some values."""

    doubt: int
    atom: Atom
    holds: bool
    values: Binding
    is_option: bool = False  # it is in one of several alternatives, all of which fail
    is_intended: bool = True  # False if it is static, and other values meet all static parts


class Chains:
    """Every claim rests on relaxed reachability: a fact can never be true, or never false."""

    def __init__(self, analysis: TaskAnalysis) -> None:
        self._analysis = analysis
        self._world = analysis.relaxed
        self._fluents = analysis.task.fluents
        self._is_two_way = cache(partial(is_two_way, analysis.task))
        self._achievers: dict[tuple[str, bool], list[Achiever]] = defaultdict(list)
        for achiever in analysis.budget.paced(achievers_of(analysis.task)):
            self._achievers[achiever.atom.predicate, achiever.adds].append(achiever)

    def needs(self, condition: Condition, owner: str, work: float) -> list[Need]:
        """What the condition lacks, and what that lacks in turn, the intended and surest first.

        If the needs wait for each other, the last one closes that circle.
        """
        found: dict[object, Need] = {}
        order = count()
        queue: list[tuple[bool, int, int, Need]] = []
        with self._analysis.budget.trying(work):
            blockers = self._blockers(members(condition), {})
            for doubt, atom, holds, _, is_option, is_intended in blockers:
                need = Need(atom, holds, owner, None, doubt, is_option or doubt > SURE)
                need.is_intended = is_intended
                heapq.heappush(queue, (not is_intended, doubt, next(order), need))
            while queue and len(found) < _MAX_NEEDS:
                need = heapq.heappop(queue)[-1]
                if found.setdefault(need.key, need) is need:
                    need.children = list(self._children(need))
                    for child in need.children:
                        if not (child.is_sure and child.goes_round()):
                            rank = not child.is_intended, child.doubt, next(order)
                            heapq.heappush(queue, (*rank, child))
        with self._analysis.budget.trying(work):
            if end := closed_circle(found, self._analysis.budget):
                return [*found.values(), end]
        return list(found.values())

    def need_for(self, fact: Fact, needs: Sequence[Need]) -> Need | None:
        """The fact as a need of some step that would meet one of the needs."""
        world = self._world
        for need in self._analysis.budget.paced(needs):
            for achiever, binding in self._matching(need):
                for part in achiever.parts:
                    if not (achiever.operator and isinstance(part, Atom) and part.can_be(fact)):
                        continue
                    pairs = zip(part.terms, fact[1:], strict=True)
                    values = {**{t: n for t, n in pairs if isinstance(t, Variable)}, **binding}
                    others = [p for p in achiever.parts if p is not part and not self._changes(p)]
                    is_lacking = part.fact(values) == fact and not world.can_match([part], values)
                    if is_lacking and world.can_match(others, values):
                        atom = part._replace(terms=fact[1:])
                        owner = header_text(achiever.operator, values)
                        lack = Need(atom, True, owner, need, need.doubt + POSSIBLE)
                        lack.has_achievers = any(self._matching(lack))
                        return lack
        return None

    def remarks(self, root: Need, first_owner: str = "") -> list[Remark]:
        """One for each link from the top down to this need."""
        top, *others = root.chain()
        chain = [replace(top, owner=first_owner or top.owner), *others]
        root = chain[-1]
        remarks = []
        for need, below in pairwise(chain):
            verb = "add" if need.holds else "delete"
            how = "is derived" if below.is_of_rule else f"{self._achiever_names(need)} could {verb}"
            remarks.append(Remark(f"{self._needs_text(need)}, which {how}", need.atom.position))
        if root.atom.predicate == NO_OBJECT:
            (parameter,) = free_variables(root.atom)
            text = f"{root.owner} {no_object_text(parameter)}"
        else:
            text = f"{self._needs_text(root)}, {self._cause_text(root)}"
        return [*remarks, Remark(text, root.atom.position)]

    def _needs_text(self, need: Need) -> str:
        literal = self._analysis.quoted(need.atom if need.holds else Not(need.atom))
        return f"{'one way for ' * need.is_option}{need.owner} needs {literal}"

    def _cause_text(self, need: Need) -> str:
        if need.atom.predicate == EQUALS or marked_table(need.atom.predicate):
            return "which is not so"
        if need.circle:
            return "which closes a circle: the way to that needs this step"
        if any(rule.head.predicate == need.atom.predicate for rule in self._analysis.task.rules):
            return "but its rules never allow that"
        if need.clash:
            return f"but {need.clash}"
        who = "no step that can apply" if need.has_achievers else "nothing"
        if need.holds:
            return f"but the start has no such fact, and {who} adds one"
        return f"but the start has that fact, and {who} deletes it"

    def _achiever_names(self, need: Need) -> str:
        names = [each.operator.name for each, _ in self._matching(need) if each.operator]
        return f"only {listed(list(dict.fromkeys(names)), 4, 'or')}"

    def _matching(self, need: Need, by_type: bool = True) -> Iterator[tuple[Achiever, Binding]]:
        for achiever in self._achievers.get((need.atom.predicate, need.holds), ()):
            binding: dict[Variable, str] = {}
            for term, wanted in zip(achiever.atom.terms, need.atom.terms, strict=True):
                if isinstance(wanted, Variable):
                    fits = True
                elif isinstance(term, Variable):
                    fits = binding.setdefault(term, wanted) == wanted
                else:
                    fits = term == wanted
                if not fits or (by_type and not can_fit(self._analysis.task, term, wanted)):
                    break
            else:
                yield achiever, binding

    def _clash(self, need: Need) -> str:
        """What would meet the need if it were not for a type."""
        analysis, quoted = self._analysis, self._analysis.quoted
        uses = analysis.budget.paced(analysis.usage.predicates.get(need.atom.predicate, ()))
        starting = [use for use in uses if use.role == "start" and need.matches(use.atom.fact({}))]
        for use in analysis.budget.paced(starting):
            misfit = self._misfit(use.atom, need.atom)
            declared = [a for a in analysis.task.declarations if a.predicate == use.atom.predicate]
            pairs = product((use.atom, need.atom), declared)
            if misfit and any(self._misfit(*pair) for pair in pairs):
                return f"the start's {quoted(use.atom)} does not count: {misfit}"
        for achiever, _ in () if need.has_achievers else self._matching(need, by_type=False):
            if achiever.operator:
                effect = f"{'add' if need.holds else 'delete'} that with {quoted(achiever.atom)}"
                misfit = self._misfit(need.atom, achiever.atom)
                return f"{achiever.operator.name} cannot {effect}: {misfit}"
        return ""

    def _misfit(self, one: Atom, other: Atom) -> str:
        for pair in zip(one.terms, other.terms, strict=True):
            if not can_fit(self._analysis.task, *pair):
                term, variable = pair if isinstance(pair[1], Variable) else pair[::-1]
                assert isinstance(variable, Variable)
                declared = f"`{variable.name}` is {type_text(variable)}"
                if isinstance(term, str):
                    return f"{declared}, which `{term}` is not"
                return f"{declared}, not {type_text(term)}"
        return ""

    def _children(self, need: Need) -> Iterator[Need]:
        task, achievers = self._analysis.task, list(self._matching(need))
        need.has_achievers = bool(achievers)
        need.clash = self._clash(need) if task.declarations else ""
        # If one operator is meant for these objects, do not blame another that is not.
        is_meant = [self._is_meant(achiever, binding) for achiever, binding in achievers]
        for (achiever, binding), fits in zip(achievers, is_meant, strict=True):
            least = SURE if fits or not any(is_meant) else POSSIBLE
            if achiever.operator and (empty := without_objects(task, achiever.operator)):
                atom = Atom(NO_OBJECT, (empty,), achiever.operator.position)
                doubt = SURE if len(achievers) == 1 or not any(is_meant) else POSSIBLE
                yield Need(atom, True, achiever.operator.name, need, need.doubt + doubt)
                continue
            for doubt, atom, holds, values, is_option, is_intended in self._blockers(
                achiever.parts, binding, achiever.atom.predicate
            ):
                owner = f"the rule for {self._analysis.quoted(achiever.atom, values)}"
                if achiever.operator:
                    owner = header_text(achiever.operator, values)
                named = achiever.operator.header if achiever.operator else achiever.atom.terms
                is_option |= any(each not in binding and each not in named for each in values)
                child = Need(atom, holds, owner, need, need.doubt + max(doubt, least), is_option)
                # If a step's static facts are false, its other conditions are beside the point.
                is_intended &= fits or atom.predicate not in self._fluents
                child.is_intended = need.is_intended and is_intended and least == SURE
                self._classify(child, achiever, values)
                yield child

    def _is_meant(self, achiever: Achiever, binding: Binding) -> bool:
        """Whether its static facts hold, or all but one while a relation ties it to the objects."""
        static = [part for part in achiever.parts if not self._changes(part)]
        if self._world.can_match(static, binding):
            return True
        usable = [part for part in static if self._world.can_match([part], binding)]
        has_relation = any(
            isinstance(part, Atom) and part.terms[1:] and not binding.keys().isdisjoint(part.terms)
            for part in usable
        )
        return has_relation and len(usable) == len(static) - 1

    def _classify(self, need: Need, achiever: Achiever, values: Binding) -> None:
        """Sets the flags that say what role the need has in its step."""
        effects = achiever.operator.all_effects if achiever.operator else ()
        undone = {(effect.atom.predicate, not effect.adds) for effect in effects}
        literals = [(part, literal) for part in achiever.parts if (literal := as_literal(part))]
        made, needed = (achiever.atom.predicate, achiever.adds), (need.atom.predicate, need.holds)
        origins = [part for part, (atom, holds) in literals if (atom.predicate, holds) == made]
        static = [(part, atom) for part, (atom, _) in literals if not self._changes(part)]
        moves = made in undone or any(self._is_two_way(atom.predicate) for _, atom in static)
        need.step = id(achiever), frozenset(values.items())
        need.is_of_rule = achiever.operator is None
        need.is_consumed = needed in undone
        need.is_for_move = moves and bool(origins)
        need.is_barrier = (
            need.is_for_move
            and needed != made
            and self._world.can_match(
                [*origins, *(p for p, atom in static if atom.position != need.atom.position)],
                values,
            )
            and (need.atom.predicate in self._fluents or len(static) > 1)
        )

    def _blockers(
        self, parts: Sequence[Condition], binding: Binding, made: str = ""
    ) -> Iterator[_Blocker]:
        """Literals that keep a conjunction from holding, in a step that makes the predicate."""
        world = self._world
        static = [part for part in parts if not self._changes(part)]
        if unreachable := [part for part in parts if not world.can_match([part], binding)]:
            for part in unreachable:
                # The place that a move starts from keeps its variables free.
                is_origin = isinstance(part, Atom) and part.predicate == made
                for values in [binding] if is_origin else self._narrowed(part, static, binding):
                    yield from self._within(part, values, SURE)
        elif not world.can_match(parts, binding):
            cases = [
                (part, values)
                for at, part in enumerate(parts)
                for values in self._ways(part, [*parts[:at], *parts[at + 1 :]], binding)
            ]
            # A step whose static facts hold is intended, however many other conditions it lacks.
            intended = list(islice(world.solutions(static, binding), _MAX_WAYS))
            for start in intended if static or not cases else ():
                if not any(self._changes(p) and start.items() <= own.items() for p, own in cases):
                    values, unmet = closest(world, sorted(parts, key=self._changes), start)
                    cases += [(part, values) for part in unmet]
            if not cases:
                values, unmet = closest(world, sorted(parts, key=self._changes), binding)
                cases = [(part, values) for part in unmet]
            for part, values in cases:
                changes = self._changes(part)
                for each in self._within(part, values, LIKELY if changes else POSSIBLE):
                    yield each if changes or not intended else each._replace(is_intended=False)

    def _ways(
        self, part: Condition, others: Sequence[Condition], binding: Binding
    ) -> list[Binding]:
        """A few values that meet the other conditions, with one that a step can bring about."""
        solutions = self._world.solutions(others, binding)
        ways = list(islice(solutions, _MAX_WAYS))
        if not (literal := as_literal(part)) or not self._changes(part):
            return ways

        def has_meant_achiever(values: Binding) -> bool:
            need = Need(partly_bound(literal[0], values), literal[1], owner="")
            return any(self._is_meant(*achiever) for achiever in self._matching(need))

        if not any(map(has_meant_achiever, ways)):
            ways += islice(filter(has_meant_achiever, islice(solutions, _MAX_CANDIDATES)), 1)
        return ways

    def _narrowed(
        self, part: Condition, static: Sequence[Condition], binding: Binding
    ) -> list[Binding]:
        """Binds the part's variables by the static facts, as `fits(?key,door)` names the key."""
        free = [each for each in free_variables(part) if each not in binding]
        about = [other for other in static if any(v in free for v in free_variables(other))]
        if not about or not self._changes(part):
            return [binding]
        ways = list(islice(self._world.solutions(about, binding), _MAX_WAYS + 1))
        return ways if 0 < len(ways) <= _MAX_WAYS else [binding]

    def _changes(self, part: Condition) -> bool:
        literal = as_literal(part)
        return not literal or literal[0].predicate in self._fluents

    def _within(self, part: Condition, binding: Binding, doubt: int) -> Iterator[_Blocker]:
        if literal := as_literal(part):
            atom, holds = literal
            yield _Blocker(doubt, partly_bound(atom, binding), holds, binding)
            return
        assert not isinstance(part, Atom | Not)
        if isinstance(part, Junction):
            cases = [(each, binding) for each in members(part, False)]
        elif not part.needs_all:
            cases = [(part.part, binding)]
        else:
            free = tuple(each for each in free_variables(part) if each not in binding)
            failing = self._world.witnesses(free + part.variables, part.part, False, binding)
            cases = [(part.part, values) for values in islice(failing, _MAX_WAYS)]
        can_change = any(self._changes(condition) for condition, _ in cases)
        for condition, values in cases:
            # In `(imply (needs ?a ?b) (built ?b))`, the static fact only says what is needed.
            is_guard = can_change and isinstance(condition, Not) and not self._changes(condition)
            for inner in self._blockers(members(condition), values):
                if is_guard:
                    inner = inner._replace(doubt=POSSIBLE, is_intended=False)
                is_option = inner.is_option or isinstance(part, Junction)
                yield inner._replace(doubt=max(doubt, inner.doubt), is_option=is_option)


def likeliest_root(needs: Sequence[Need]) -> Need | None:
    """The surest need that nothing could meet, a circle, or the end of the longest sure chain."""

    def rank(need: Need) -> tuple[int, ...]:
        is_root = (not need.has_achievers or bool(need.clash)) and need.atom.predicate != EQUALS
        is_telling = (is_root or need.parent is not None) and not need.is_far_fetched
        depth = len(need.chain()) if need.is_sure and not is_root else 0
        return is_root and need.is_sure, bool(need.circle), is_telling, is_root, need.is_sure, depth

    return max(needs, key=rank, default=None)
