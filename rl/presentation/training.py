"""What training gave, for the terminal and for a notebook."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from planner.markup import Table
from planner.wording import approximately, counted, duration, sentence

if TYPE_CHECKING:
    from rl.models.training import Training


def table(result: Training) -> Table:
    has_steps = result.model.teacher == "experience"
    rows = [("Problem", "Cost", "States", *["Steps"] * has_steps, "Held-out error")]
    for each in result.problems:
        cost = "-" if each.cost is None else approximately(each.cost)
        error = "-" if each.error is None else f"{each.error:.2f}"
        rows.append((each.name, cost, f"{each.states:,}", *[f"{each.steps:,}"] * has_steps, error))
    return Table(rows, "<" + ">" * (len(rows[0]) - 1))


def notes(result: Training) -> Iterator[str]:
    for each in result.problems:
        if each.note:
            yield sentence(f"{each.name} was {'left out: ' * (not each.states)}{each.note}")
    if result.stop:
        limit = result.stop.removeprefix("its share of ")
        yield f"The fit ended early, with the best weights so far: {limit}."
    if any(each.error is not None for each in result.problems):
        yield "The error is in a step's change of cost, by a fit that has not seen that problem."
    else:
        yield "It was not cross-validated: that needs two problems with steps, and time."


def summary(result: Training) -> str:
    model = result.model
    return (
        f"{model.network}, from {model.teacher}, {counted(len(model.colours), 'feature')} "
        f"of {counted(model.rounds, 'round')}, ridge penalty {result.penalty:g}, "
        f"{duration(result.seconds)}"
    )
