"""Frozen lakes of any layout, as tasks."""

from samples import DOMAINS

WAYS = {"left": (0, -1), "down": (1, 0), "right": (0, 1), "up": (-1, 0)}


def lake(rows):
    """`rows` are as in Gymnasium: S starts at the top left, G ends at the bottom right."""
    text = (DOMAINS / "frozen-lake.strips").read_text()
    side = len(rows)

    def cell(row, column):
        return side * min(max(row, 0), side - 1) + min(max(column, 0), side - 1)

    leads = " ".join(
        f"leads({cell(row, column)},{way},{cell(row + down, column + right)})"
        for row in range(side)
        for column in range(side)
        for way, (down, right) in WAYS.items()
        if rows[row][column] in "SF"
    )
    start, operator = text[: text.index("  leads(")], text[text.index("GO ?way") :]
    return f"{start} {leads}\nFinal Situation: at({side * side - 1})\n{operator}"
