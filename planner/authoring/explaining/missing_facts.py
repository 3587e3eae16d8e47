"""Guesses at facts that the start should have had."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations, islice, product

from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.explaining.chains import achievers_of
from planner.authoring.explaining.edits import UNLIKELY, Edit, facts_text, with_facts
from planner.authoring.explaining.needs import Need
from planner.language.model import EQUALS, Atom, Binding, Condition, Fact, Remark, Variable
from planner.language.normal_form import free_variables, members, normal
from planner.language.usage import has_one_each, has_reverse, is_two_way, shared_places
from planner.source import Position

_MAX_MATCHES = 150  # of the other conditions, for each condition
_MAX_PAIRED = 5
_STRONG = 60


class MissingFacts:
    """`weights` has the facts that would let some step apply, or meet a goal."""

    def __init__(self, analysis: TaskAnalysis, needs: Sequence[Need]) -> None:
        self._analysis = analysis
        self._task = task = analysis.task
        self._needs = needs
        self._fluents = task.fluents
        self._derived = {rule.head.predicate for rule in task.rules} | {EQUALS}
        self._way_back = cache(self._way_back_weight)
        self._keys = cache(self._unique_keys)
        self._taken = {(f[0], at, name) for f in task.initial for at, name in enumerate(f[1:])}
        self.has_circle = any(need.circle for need in needs)
        self._is_blocked = self.has_circle or any(n.is_barrier and n.is_intended for n in needs)
        self.weights: dict[Fact, float] = {}

    def gather(self) -> None:
        for need in self._needs:
            if need.holds and not free_variables(need.atom):
                self._offer(need.atom, {})
        conjunctions = [members(normal(self._task.goal))]
        conjunctions += [achiever.parts for achiever in achievers_of(self._task)]
        for parts in dict.fromkeys(conjunctions):
            self._near_misses(parts)

    def edits(self) -> Iterator[Edit]:
        ranked = sorted(self.weights, key=lambda fact: -self.weights[fact])
        yield from (self._edit(self.weights[fact], (fact,)) for fact in ranked)
        for pair in combinations(ranked[:_MAX_PAIRED], 2):
            weight = self.weights[pair[1]]  # so that each alone is tried first
            is_sure = weight > _STRONG and all(self._sure_root(fact) for fact in pair)
            yield self._edit(weight - (1 if is_sure else 40), pair)

    def is_bypass(self, fact: Fact) -> bool:
        """Whether the fact would only go around a blocked route, as a new road around a door.

        A missing way back, among roads that all have one, is no bypass: it may be the cause.
        """
        return (
            self._is_blocked
            and fact[0] not in self._fluents
            and self._analysis.usage.has_role(fact[0], "start")
            and not any(need.is_intended and need.matches(fact) for need in self._needs)
            and not (has_reverse(self._task, fact) and self._way_back(fact[0]) > 0)
        )

    def is_beside_circle(self, predicate: str) -> bool:
        """Whether steps wait for each other, and no intended one lacks a fact of the predicate."""
        return self.has_circle and not any(
            need.is_intended and need.atom.predicate == predicate for need in self._needs
        )

    def _edit(self, weight: float, facts: tuple[Fact, ...]) -> Edit:
        task = self._task
        self._analysis.budget.spend(50 * len(task.initial))
        alike = self._analysis.starting_facts[facts[0][0]] or list(task.initial)
        nearest = max(alike, key=lambda each: len(set(each) & set(facts[0])), default=None)
        position = Position(task.initial_source, task.initial[nearest] if nearest else 0)
        remark = Remark(f"should the start have {facts_text(task, facts)}?", position)
        return Edit(weight, remark, partial(with_facts, task, facts), facts, (facts[0][0],))

    def _near_misses(self, parts: Sequence[Condition]) -> None:
        """Offers each condition, with the values under which the others can hold."""
        world = self._analysis.relaxed
        usable = [part for part in parts if world.can_match([part], {})]
        for part in parts:
            if isinstance(part, Atom):
                others = [other for other in usable if other is not part]
                for binding in islice(world.solutions(others, {}), _MAX_MATCHES):
                    self._offer(part, binding)

    def _offer(self, atom: Atom, binding: Binding) -> None:
        if atom.predicate in self._derived:
            return
        choices = [
            [term] if isinstance(term, str) else self._values(term, binding, atom.predicate, at)
            for at, term in enumerate(atom.terms)
        ]
        for names in self._analysis.budget.paced(islice(product(*choices), _MAX_MATCHES)):
            fact = (atom.predicate, *names)
            if fact not in self._task.initial and fact not in self.weights:
                self.weights[fact] = self._weight(fact)

    def _values(self, variable: Variable, binding: Binding, predicate: str, at: int) -> list[str]:
        if variable in binding:
            return [binding[variable]]
        names = self._task.objects_of(variable)
        fit = self._analysis.usage.fit
        return [n for n in self._analysis.budget.paced(names) if fit(n, (predicate, at))] or names

    def _sure_root(self, fact: Fact) -> bool:
        return any(n.matches(fact) and n.is_sure and not n.has_achievers for n in self._needs)

    def _weight(self, fact: Fact) -> float:
        """How likely it is that the author forgot this fact: a sum of signs for and against."""
        usage, (predicate, *names) = self._analysis.usage, fact
        self._analysis.budget.spend(5000 + 100 * len(self._needs))
        needs = [need for need in self._needs if need.matches(fact)]
        is_listed = usage.has_role(predicate, "start")
        is_added = usage.has_role(predicate, "add")
        gaps = [(predicate, at, name) not in self._taken for at, name in enumerate(names)]
        fits = [usage.fit(name, (predicate, at)) for at, name in enumerate(names)]
        keys = self._keys(predicate)
        is_second_place = any(tuple([names[at] for at in places]) in own for places, own in keys)
        is_way_back = has_reverse(self._task, fact)
        # If steps delete the blocking fact and none adds it, a forgotten ADD is likelier.
        is_root = any(n.is_unachievable and not (n.is_barrier and n.is_consumed) for n in needs)
        is_deleted_flag = not names and usage.has_role(predicate, "delete")
        is_made_by_steps = is_added and not is_listed and not is_deleted_flag
        weight = (
            40
            + 15 * bool(needs)
            + 10 * any(need.is_sure for need in needs)
            + 20 * (self._is_blocked and is_root)
            + min(max((len(need.chain()) for need in needs), default=0), 8) / 2
            + 10 * (predicate not in self._fluents)
            + 15 * (sum(gaps) / len(gaps) if gaps else 1)
            + (self._way_back(predicate) if is_way_back else 0)
            + (35 if is_listed else 10) * (min(fits, default=1) - 1)
            - 20 * (len(set(names)) < len(names))
            - 30 * is_second_place
            - 15 * is_made_by_steps
            - 30 * (fact in self._analysis.goal_facts and (is_added or predicate in self._fluents))
        )
        return min(weight, UNLIKELY + weight / 1000) if self.is_bypass(fact) else weight

    def _way_back_weight(self, predicate: str) -> int:
        """A missing reverse is likely if most such facts have one (roads), unlikely if none has."""
        own = self._analysis.starting_facts[predicate]
        if is_two_way(self._task, predicate):
            return 30
        return 0 if len(own) == 1 or any(has_reverse(self._task, fact) for fact in own) else -20

    def _unique_keys(self, predicate: str) -> list[tuple[tuple[int, ...], set[tuple[str, ...]]]]:
        """If operators move things: the arguments that name a thing, and their starting values."""
        uses = self._analysis.usage.predicates.get(predicate, [])
        adds = [use for use in uses if use.role == "add"]
        moves = {
            shared_places(add.atom, use.atom)
            for use in uses
            if use.role == "delete"
            for add in adds
            if add.owner == use.owner
        }
        own = [fact[1:] for fact in self._analysis.starting_facts[predicate]]
        return [
            (places, {tuple([names[at] for at in places]) for names in own})
            for places in moves
            if has_one_each(self._task, predicate, places)
        ]
