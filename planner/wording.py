"""Numbers and clauses as people read them."""

from collections.abc import Sequence
from fractions import Fraction


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s"


def cost_text(cost: float | None) -> str:
    """An exact cost. It is a fraction such as 17/6 where the decimals would not end."""
    if isinstance(cost, float) and float(f"{cost:.15g}") != cost:
        fraction = Fraction(cost).limit_denominator(10_000)
        if float(fraction) == cost:
            return str(fraction)
    return "-" if cost is None else str(cost)


def approximately(value: float, digits: int = 4) -> str:
    """Rounds to `digits` significant digits, or to more if a value below 1 would become 1."""
    if 10 ** (digits - 1) <= abs(value) < 10**12:
        return f"{value:,.0f}"
    text = f"{value + 0.0:.{digits}g}"  # the sum turns -0 into 0
    return approximately(value, digits + 1) if text == "1" and value < 1 else text


def sentence(clause: str) -> str:
    """Adds a full stop, unless the text ends in one or has several lines."""
    return clause if clause.endswith((".", "?")) or "\n" in clause else f"{clause}."


def listed(texts: Sequence[str], most: int = 8, joiner: str = "and") -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    if len(texts) > most:
        texts = [*texts[: most - 1], f"{len(texts) - most + 1:,} more"]
    return f"{', '.join(texts[:-1])} {joiner} {texts[-1]}" if texts[1:] else "".join(texts)


def state_text(facts: tuple[str, ...]) -> str:
    return "{" + " ".join(facts) + "}"


def first_lines(lines: Sequence[str], most: int) -> tuple[str, ...]:
    if len(lines) <= most:
        return tuple(lines)
    return (*lines[: most - 1], f"and {len(lines) - most + 1:,} more")


def proof_text(optimal: bool, claim: str) -> str:
    return f"proven {claim}" if optimal else f"not proven {claim}"


def plan_summary(steps: int, cost: float | None, optimal: bool | None = None) -> str:
    """It says nothing of a proof unless `optimal` is given."""
    proof = "" if optimal is None else f", {proof_text(optimal, 'cheapest')}"
    return f"{counted(steps, 'step')}, cost {cost_text(cost)}{proof}"


def no_plan_text(status: str, explanation: str | None) -> str:
    lead = "No plan exists" if status == "unsolvable" else "Stopped without an answer"
    return sentence(f"{lead}: {explanation}")
