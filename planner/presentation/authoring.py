"""Describes the results of the authoring tools."""

from collections import Counter
from collections.abc import Iterator, Sequence

from planner.language.model import codes
from planner.presentation.blocks import Aside, Block, Headline, Paragraph, Table
from planner.presentation.solutions import steps_block
from planner.wording import (
    cost_text,
    counted,
    first_lines,
    listed,
    no_plan_text,
    plan_summary,
    sentence,
)
lazy from planner.authoring.checking.findings import Report, Severity
lazy from planner.authoring.drawing.picture import Picture
lazy from planner.authoring.explaining.explanation import Explanation
lazy from planner.authoring.listing.plans import Plans
lazy from planner.authoring.replaying.tracing import Change
lazy from planner.authoring.replaying.validation import Validation
lazy from planner.authoring.stepping import Stepper
lazy from planner.presentation.html import MAX_ROWS


def describe_report(report: Report) -> Iterator[Block]:
    yield Headline(_summary(report))
    rows = [
        (
            finding.severity,
            str(finding.position) if finding.file else "",
            "\n".join([finding.message, *map(str, finding.details)]),
        )
        for finding in report.findings
    ]
    yield Table(("Severity", "Place", "Finding"), rows)


def list_findings(report: Report) -> Iterator[Block]:
    """For a terminal: lines that start with `file:line:column`, as editors expect them."""
    for finding in report.findings:
        yield Paragraph(str(finding))
        if finding.severity is not Severity.NOTE:
            yield Paragraph(finding.position.excerpt())
        yield from (Paragraph(f"  {detail}") for detail in finding.details)
    is_partial = report.unfinished or not (report.all_states or report.has_errors)
    advice = " --time-limit lets it look for longer." if report.has_problem and is_partial else ""
    yield Headline(_summary(report) + advice)


def _summary(report: Report) -> str:
    severities = Counter(finding.severity for finding in report.findings)
    counts = [counted(severities[each], each) for each in Severity if severities[each]]
    sentences = [f"{', '.join(counts) or 'No findings'}."]
    if not report.has_problem:
        return f"{sentences[0]} This is a domain alone: give a problem too, to check the rest."
    if report.solvable:
        sentences.append("The goal can be reached.")
    elif not report.has_errors:
        sentences.append("Whether there is a plan was not settled.")
    if not report.all_states and not report.has_errors:
        sentences.append(f"It looked at the first {counted(report.states, 'state')} only.")
    if report.unfinished:
        sentences.append(f"Time ran out in the search for {listed(report.unfinished)}.")
    return " ".join(sentences)


def describe_explanation(explanation: Explanation) -> Iterator[Block]:
    yield Headline(no_plan_text("unsolvable", str(explanation)))


def describe_plans(found: Plans) -> Iterator[Block]:
    if not found.plans:
        yield Headline(no_plan_text(found.status, found.explanation))
        return
    costs = dict.fromkeys(cost_text(found.plans[at].cost) for at in (0, -1))
    ending = ", complete" if found.complete else ""
    yield Headline(f"{counted(len(found.plans), 'plan')}, cost {' to '.join(costs)}{ending}")
    yield Paragraph(found.explanation or "")
    rows = [
        (str(n), cost_text(plan.cost), " ".join(first_lines(codes(plan.steps) or [], MAX_ROWS)))
        for n, plan in enumerate(found.plans, 1)
    ]
    yield Table(("", "Cost", "Steps"), rows)


def list_plans(
    found: Plans, only_optimal: bool, traces: Sequence[Sequence[Change] | None]
) -> Iterator[Block]:
    """For a terminal: every plan in full, and then whether there may be more."""
    for number, (plan, trace) in enumerate(zip(found.plans, traces, strict=True), 1):
        yield Headline(plan_summary(len(plan.steps), plan.cost), f"Plan {number}")
        yield steps_block(plan.steps, trace)
    count, kind = len(found.plans), "cheapest plan" if only_optimal else "plan"
    if found.status == "unsolvable":
        yield from describe_plans(found)
    elif found.status == "limit":
        yield Paragraph(sentence(f"Stopped after {counted(count, 'plan')}: {found.explanation}"))
    elif not found.complete:
        yield Aside(f"There may be more {kind}s, but no cheaper ones: raise --plans.")
    elif count == 1:
        yield Paragraph(f"That is the only {kind}.")
    else:
        yield Paragraph(f"Those are all {count:,} {kind}s.")


def describe_validation(result: Validation) -> Iterator[Block]:
    if result.valid:
        yield Headline(f"The plan is valid: {plan_summary(result.steps, result.cost)}.")
    else:
        yield Headline(f"The plan is not valid.\n{result.message}")


def describe_stepper(stepper: Stepper) -> Iterator[Block]:
    ending = ", at the goal" if stepper.is_goal else ""
    yield Headline(f"{counted(len(stepper.changes), 'step')} taken{ending}")
    yield Table(("Fact",), [(fact,) for fact in stepper.facts()])
    yield Table(("Step", "Code"), [(str(step), step.code) for step in stepper.steps()])


def describe_picture(picture: Picture) -> Iterator[Block]:
    sizes = f"{counted(len(picture.nodes), 'node')}, {counted(len(picture.edges), 'edge')}"
    yield Headline(f"{sizes}, cut short" if picture.is_cut else sizes)
