"""What PDDL has beyond classical planning. It is refused by name, never ignored."""

from planner.errors import InputError
from planner.source import Position

NUMERIC = "numeric state"
UNCERTAIN_START = "an uncertain start"
_FEATURES = {
    NUMERIC: "< > <= >= + - * / increase decrease assign scale-up scale-down",
    "durative actions": ":durative-action :duration",
    "processes and events": ":process :event",
    "preferences": "preference is-violated",
    "trajectory constraints": ":constraints always sometime within at-most-once",
    "rewards": ":goal-reward reward",
    "nondeterministic effects": "oneof",
    "sensing actions": ":observe :observation :sensor :sense",
    UNCERTAIN_START: "unknown",
    "hierarchical tasks": ":task :method :htn",
    "PDDL 1.2's axioms and local variables": ":axiom :vars",
}
FEATURE_OF = frozendict(
    {word: feature for feature, words in _FEATURES.items() for word in words.split()}
)
TYPE_IN_FACT = (
    "a fact cannot give the type of an argument",
    "Remove the `-` and the type. Types belong where a name is declared, as in `:parameters`.",
)
_CLASSICAL = "Only these are read: facts, action costs and probabilistic effects."
_COSTS = (
    "The only number that can change is `(total-cost)`, increased by a constant or by one "
    "function's value. Other quantities can be objects, as in `(fuel truck level3)`."
)


def refusal(feature: str, written: str, position: Position) -> InputError:
    return InputError(
        f"`{written}` needs {feature}, which cannot be planned for",
        position,
        _COSTS if feature == NUMERIC else _CLASSICAL,
    )
