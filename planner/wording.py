"""Numbers and clauses as people read them."""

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
    """A mean or a chance. It is never rounded up to 1."""
    if abs(value) >= 10 ** (digits - 1):
        return f"{value:,.0f}"
    text = f"{value + 0.0:.{digits}g}"  # the sum turns -0 into 0
    return f"{value:.12g}" if text == "1" and value < 1 else text


def sentence(clause: str) -> str:
    return f"{clause.removesuffix('.')}."


def state_text(facts: tuple[str, ...]) -> str:
    return "{" + " ".join(facts) + "}"
