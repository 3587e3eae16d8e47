"""The commands of `plan step`, from a line of input to the lines of the reply."""

import re
from collections.abc import Callable, Iterator

from planner.authoring.replaying.plan_files import bare_step, is_commentary
from planner.authoring.replaying.step_names import StepNames, UnknownOperator, told_apart, words_of
from planner.authoring.stepping import Stepper
from planner.errors import InvalidPlan, PlanError
from planner.language.model import Step, codes
from planner.presentation.solutions import change_lines
from planner.runtime.budget import STOPS, stop_reason
from planner.wording import cost_text, counted, listed, plan_summary, sentence

HELP = """\
3, or go a c    take a step, by its number or its name; `take STEP` does the same
STEP @2         with chance, choose its second outcome
undo [N]        take back the last step, or the last N
why STEP        say why a step does not apply; the operator's name is enough
hint            suggest a step
state [all]     show the state; `all` adds the facts that never change
steps           list every step that applies
plan            list the steps taken
restart         go back to the start
quit            end; so does the end of the input
/COMMAND        the command, even if an operator has its name"""
MAX_LISTED = 30
_WIDTH = 100
_OUTCOME = re.compile(r"(.*?)\s*@\s*(\d{1,9})")


class Dialogue:
    """`show` and `reply` give lines to print. A refused command changes nothing."""

    help_text = HELP
    shows_unmet_goals = True

    def __init__(self, stepper: Stepper) -> None:
        self.stepper = stepper
        self.is_over = False
        self.refusals = 0
        self._names = StepNames(stepper.task)
        self._commands: dict[str, Callable[[str], Iterator[str]]] = {
            "take": self._take,
            "undo": self._undo,
            "why": self._why,
            "hint": lambda _: iter([self.stepper.hint().text]),
            "state": lambda rest: self.state_lines(rest.lower() == "all"),
            "steps": lambda _: self._step_lines(None),
            "plan": self._plan,
            "restart": lambda _: self._undo(str(len(self.stepper.changes))),
            **dict.fromkeys(("help", "?"), lambda _: iter(self.help_text.splitlines())),
            **dict.fromkeys(("quit", "exit", "q"), self._quit),
        }

    def show(self) -> Iterator[str]:
        yield from self.state_lines()
        if self.stepper.is_goal:
            steps = counted(len(self.stepper.changes), "step")
            yield f"The goal holds, after {steps} at cost {cost_text(self.stepper.cost)}."
        else:
            if self.shows_unmet_goals:
                yield f"Still to reach: {listed(self.stepper.unmet_goals())}"
            yield from self._step_lines(MAX_LISTED)

    def state_lines(self, constant: bool = False) -> Iterator[str]:
        line, facts = "State:", self.stepper.facts(constant=constant) or ["no facts"]
        for fact in self.stepper.budget.paced(facts):
            if len(line) + len(fact) >= _WIDTH:
                yield line
                line = " "
            line += f" {fact}"
        yield line

    def reply(self, line: str) -> list[str]:
        """A plan file is fit input too, so its comments and headings are skipped."""
        line = line.strip().removeprefix("\ufeff")
        if not line or is_commentary(line, self.stepper.task):
            return []
        word, rest = (*line.split(maxsplit=1), "")[:2]
        self.stepper.budget.restart_clock()
        try:
            command = self._commands.get(word.lower().removeprefix("/"))
            if command and self._is_step(word, rest, line):
                command = None
            return list(command(rest) if command else self._take(line))
        except STOPS as stop:
            return [sentence(f"Stopped: {stop_reason(stop)}")]
        except PlanError as error:
            self.refusals += 1
            is_unknown = isinstance(error, UnknownOperator)
            return [*str(error).splitlines(), *["`help` lists the commands."] * is_unknown]

    def as_json(self) -> dict[str, object]:
        return {
            "plan": codes(self.stepper.plan),
            "cost": self.stepper.cost,
            "goal": self.stepper.is_goal,
            "state": self.stepper.facts(),
            "applicable": codes(self.stepper.steps()),
            "refused": self.refusals,
        }

    def _is_step(self, word: str, rest: str, line: str) -> bool:
        """Whether a line that starts like a command names a step, as `take kitchen` may."""
        task = self.stepper.task
        names = {operator.name.casefold(): operator.name for operator in task.operators}
        if word.casefold() not in names:
            return False
        is_take = word.lower() == "take"
        if not rest:
            return is_take or (task.language == "strips" and word == names[word.casefold()])
        rest = _without_outcome(rest)[0]
        if self._names.can_read([word, *words_of(rest)]) or self._code_in(line):
            return True
        is_step_next = rest.isdigit() or self._names.can_read(words_of(rest)[:1] or [""])
        return is_take and not is_step_next

    def _code_in(self, text: str) -> str | None:
        """The plan form that the list of steps puts after a header that several share."""
        _, gap, code = text.rpartition("  (")
        return f"({code}" if gap and self._names.can_read(words_of(code)[:1] or [""]) else None

    def _step_lines(self, limit: int | None) -> Iterator[str]:
        steps = self.stepper.steps()
        yield "Steps:" if steps else "No step applies."
        yield from _numbered(told_apart(self.stepper.budget.paced(steps[:limit])))
        if limit and steps[limit:]:
            yield f"  and {len(steps) - limit:,} more, which `steps` lists"

    def _chosen(self, text: str) -> Step | str:
        if not text:
            raise InvalidPlan("Name a step, as in `why go a c` or `take 1`.")
        if not re.fullmatch(r"\d{1,9}", text):
            return self._code_in(text) or bare_step(text)
        steps = self.stepper.steps()
        if not 1 <= int(text) <= len(steps):
            raise InvalidPlan(f"There is no step {text}: the list has {len(steps)}.")
        return steps[int(text) - 1]

    def _take(self, text: str) -> Iterator[str]:
        text, outcome = _without_outcome(text)
        change = self.stepper.take(self._chosen(text), outcome)
        yield f"Step {len(self.stepper.changes)}: {change.step}"
        yield from (f"  {line}" for line in change_lines(change))
        yield from self.show()

    def _undo(self, count: str) -> Iterator[str]:
        if not re.fullmatch(r"\d{0,9}", count):
            raise InvalidPlan("`undo` takes a number of steps, or nothing.")
        if not self.stepper.changes:
            yield "This is the start: there is nothing to undo."
            return
        for change in self.stepper.changes[::-1][: int(count or 1)]:
            self.stepper.undo()
            yield f"Undone: {change.step}"
        yield from self.show()

    def _why(self, text: str) -> Iterator[str]:
        reasons = self.stepper.why_not(self._chosen(re.sub(r"(?i)^not\s+", "", text)))
        yield "It does not apply." if reasons else "It applies."
        yield from (f"  {reason}" for reason in reasons)

    def _plan(self, _: str) -> Iterator[str]:
        plan = self.stepper.plan
        yield f"So far: {plan_summary(len(plan), self.stepper.cost)}"
        yield from _numbered(list(map(str, plan)))

    def _quit(self, _: str) -> Iterator[str]:
        self.is_over = True
        return iter(())


def _without_outcome(text: str) -> tuple[str, int | None]:
    chosen = _OUTCOME.fullmatch(text)
    return (chosen[1], int(chosen[2])) if chosen else (text, None)


def _numbered(texts: list[str]) -> list[str]:
    width = len(str(len(texts)))
    return [f"  {number:>{width}}. {text}" for number, text in enumerate(texts, 1)]
