"""What a prompt and a notebook show of a result."""

from collections.abc import Iterator

from planner.presentation.blocks import Block, Headline
from planner.source import printable
lazy from planner.authoring.checking.findings import Report
lazy from planner.authoring.drawing.picture import Picture
lazy from planner.authoring.explaining.explanation import Explanation
lazy from planner.authoring.listing.plans import Plans
lazy from planner.authoring.replaying.validation import Validation
lazy from planner.authoring.stepping import Stepper
lazy from planner.language.model import Task
lazy from planner.mdp.solutions import ExactSolution, PolicySolution
lazy from planner.presentation import authoring, solutions
lazy from planner.presentation.html import html
lazy from planner.presentation.tasks import describe_task
lazy from planner.search.solution import Solution

_MAX_LINE_LENGTH = 120
# Jupyter and MyST would otherwise typeset what stands between two dollar signs.
_NO_MATHS = "tex2jax_ignore mathjax_ignore"


def describe(result: object) -> Iterator[Block]:
    match result:
        case Task():
            return describe_task(result)
        case PolicySolution():
            return solutions.describe_policy_solution(result)
        case Solution():
            return solutions.describe_solution(result)
        case ExactSolution():
            return solutions.describe_exact_solution(result)
        case Report():
            return authoring.describe_report(result)
        case Explanation():
            return authoring.describe_explanation(result)
        case Plans():
            return authoring.describe_plans(result)
        case Validation():
            return authoring.describe_validation(result)
        case Stepper():
            return authoring.describe_stepper(result)
        case Picture():
            return authoring.describe_picture(result)
    raise TypeError(f"there is no description of a {type(result).__name__}")


def one_line(result: object, blocks: Iterator[Block]) -> str:
    headline = next(block for block in blocks if isinstance(block, Headline))
    line = headline.text.partition("\n")[0].removesuffix(".")
    ending = "..." if len(line) > _MAX_LINE_LENGTH else ""
    return f"<{type(result).__name__}: {printable(line[:_MAX_LINE_LENGTH])}{ending}>"


def cell(blocks: Iterator[Block]) -> str:
    return f'<div class="{_NO_MATHS}">{html(blocks)}</div>'
