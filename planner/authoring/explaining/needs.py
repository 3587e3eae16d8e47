"""A literal that never holds, as a link in a chain that starts at the goal."""

from dataclasses import dataclass, field

from planner.language.model import Atom, Fact, Variable

NO_OBJECT = "(an object for)"  # the predicate of a need for any value of a parameter
# How much doubt a link adds to its chain. SURE: the condition can hold for no values at all.
# LIKELY: it is a fluent that fails for the values that the step's other conditions allow.
# POSSIBLE: the same, but it is static, so the step may just not be meant for those values.
SURE, LIKELY, POSSIBLE = 1, 4, 12


@dataclass(eq=False)
class Need:
    """A literal that never holds, for any values of the variables that are left in it."""

    atom: Atom
    holds: bool
    owner: str  # who needs it
    parent: Need | None = None
    doubt: int = SURE  # the sum over the chain down to here
    is_option: bool = False  # its owner has other ways to do without it
    has_achievers: bool = False
    clash: str = ""  # how a type keeps a step or a starting fact from meeting it
    # False if the chain passes a step whose static facts are false, though another's are true.
    is_intended: bool = True
    step: object = None  # the same for the needs of one step
    is_of_rule: bool = False  # its owner is a derived predicate's rule
    is_consumed: bool = False  # that step deletes it
    is_for_move: bool = False  # that step leads from a fact to one like it, as along a road
    is_barrier: bool = False  # it blocks such a move from a reachable place, as a door does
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
    def own_doubt(self) -> int:
        return self.doubt - (self.parent.doubt if self.parent else 0)

    @property
    def is_unachievable(self) -> bool:
        """Whether an intended step needs it, no starting fact matches it, and nothing adds it."""
        return self.is_intended and self.own_doubt == SURE and not self.has_achievers

    @property
    def is_far_fetched(self) -> bool:
        return any(need.own_doubt >= POSSIBLE for need in self.chain())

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
        """Whether it repeats the predicate of a need above with only variables: nothing new."""
        return all(isinstance(term, Variable) for term in self.atom.terms) and any(
            (need.atom.predicate, need.holds) == (self.atom.predicate, self.holds)
            for need in self.chain()[:-2]
        )
