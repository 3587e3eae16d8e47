"""How a model was trained."""

from collections.abc import Iterator

from planner.presentation.blocks import Block, Headline, Paragraph, Table
from planner.wording import approximately, counted, duration, sentence
lazy from rl.models.training import Training


def describe_training(training: Training) -> Iterator[Block]:
    yield Headline(
        f"{training.network}, from {training.teacher}, {counted(training.features, 'feature')} "
        f"of {counted(training.rounds, 'round')}, ridge penalty {training.penalty:g}, "
        f"{duration(training.seconds)}",
        label="Model",
    )
    yield _table(training)
    for each in training.problems:
        if each.note:
            left_out = "" if each.states else "left out: "
            yield Paragraph(sentence(f"{each.name} was {left_out}{each.note}"))
    if training.stop:
        yield Paragraph(f"The fit ended early, with the best weights so far: {training.stop}.")
    if any(each.error is not None for each in training.problems):
        yield Paragraph(
            "Held-out error: the mean error in how a step changes the cost to the goal, "
            "for a model trained without that problem.",
            is_note=True,
        )
    else:
        yield Paragraph("It was not cross-validated: that needs two problems with steps, and time.")


def _table(training: Training) -> Table:
    has_steps = training.teacher == "experience"
    headings = ("Problem", "Cost", "States", *["Steps"] * has_steps, "Held-out error")
    rows = []
    for each in training.problems:
        cost = "-" if each.cost is None else approximately(each.cost)
        error = "-" if each.error is None else f"{each.error:.2f}"
        rows.append((each.name, cost, f"{each.states:,}", *[f"{each.steps:,}"] * has_steps, error))
    return Table(headings, rows, "<" + ">" * (len(headings) - 1))
