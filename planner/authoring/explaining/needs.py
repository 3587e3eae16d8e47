"""A literal that never holds, as a link in a chain that starts at the goal."""

from dataclasses import dataclass, field
from itertools import pairwise

from planner.language.model import Atom, Fact, Variable

NO_OBJECT = "(an object for)"  # the predicate of a need for any value of a parameter
# A condition that nothing can match is surely to blame. One that fails only for the values that
# the others allow may be, and least of all if the start has many facts like it.
SURE, LIKELY, POSSIBLE = 1, 4, 12


@dataclass(eq=False)
class Need:
    """A literal that never holds, for any values of the variables that are left in it."""

    atom: Atom
    holds: bool
    owner: str  # who needs it
    parent: Need | None
    doubt: int
    is_option: bool
    has_makers: bool = False
    clash: str = ""  # how a type keeps a step or a starting fact from meeting it
    # No link down to here is a step with false static facts, in place of one with true ones.
    is_intended: bool = True
    step: object = None  # the same for the needs of one step
    is_consumed: bool = False  # that step deletes it
    is_for_move: bool = False  # that step leads from a fact to one like it, as along a road
    is_barrier: bool = False  # and this is in its way, though its origin can be reached
    circle: int = 0  # if it repeats a need above: how many links up
    children: list[Need] = field(default_factory=list, repr=False)

    @property
    def key(self) -> tuple[object, ...]:
        """The same for needs of one literal."""
        terms = [term if isinstance(term, str) else term.types for term in self.atom.terms]
        return self.atom.predicate, self.holds, *terms

    @property
    def is_sure(self) -> bool:
        return self.doubt == len(self.chain())

    @property
    def is_dead_end(self) -> bool:
        """Whether an intended step has nothing to match it, and no step makes such a fact."""
        own_doubt = self.doubt - (self.parent.doubt if self.parent else 0)
        return self.is_intended and own_doubt == SURE and not self.has_makers

    @property
    def is_far_fetched(self) -> bool:
        doubts = [0, *(need.doubt for need in self.chain())]
        return any(after - before >= POSSIBLE for before, after in pairwise(doubts))

    @property
    def is_about_types(self) -> bool:
        return bool(self.clash) or self.atom.predicate == NO_OBJECT

    def chain(self) -> list[Need]:
        needs = [self]
        while needs[-1].parent:
            needs.append(needs[-1].parent)
        return needs[::-1]

    def matches(self, fact: Fact) -> bool:
        return self.holds and self.atom.can_be(fact)

    def goes_round(self) -> bool:
        """Whether a circle has led back to the predicate of a need above, with no object left.

        That says nothing new: the fact that would have started the circle is the one before.
        """
        return all(isinstance(term, Variable) for term in self.atom.terms) and any(
            (need.atom.predicate, need.holds) == (self.atom.predicate, self.holds)
            for need in self.chain()[:-2]
        )
