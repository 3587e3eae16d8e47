"""The commands of `plan step --hide`."""

from collections.abc import Iterator

from planner.presentation.dialogue import HELP, MAX_LISTED, Dialogue
from planner.presentation.solutions import NO_CHANGE
from planner.wording import approximately, cost_text, counted, listed, state_text
from rl.pomdp.stepping import BeliefStepper
from rl.presentation.runs import NO_DOUBT

_MORE_HELP = """\
belief          list the states that may be the true one, each with its chance
reveal          show the true state, and the cost so far"""


class BeliefDialogue(Dialogue):
    """It shows only what an agent could know, until the user types `reveal`."""

    stepper: BeliefStepper
    help_text = f"{HELP}\n{_MORE_HELP}"
    shows_unmet_goals = False

    def __init__(self, stepper: BeliefStepper) -> None:
        super().__init__(stepper)
        self._first_notes = [NO_DOUBT] if stepper.is_never_in_doubt() else []
        self._commands |= {"belief": self._belief, "reveal": self._reveal}

    def show(self) -> Iterator[str]:
        while self._first_notes:
            yield self._first_notes.pop()
        yield from super().show()

    def state_lines(self, constant: bool = False) -> Iterator[str]:
        for number, line in enumerate(super().state_lines(constant)):
            yield line if number else line.replace("State:", "Seen:", 1)
        chances = [f"{fact} {approximately(p)}" for fact, p in self.stepper.belief().items()]
        heading = "Belief" if self.stepper.is_exact else "Belief, from particles"
        yield f"{heading}: {listed(chances, MAX_LISTED) or 'no hidden fact holds'}"

    def as_json(self) -> dict[str, object]:
        stepper = self.stepper
        more = {"belief": stepper.belief(), "belief_is_exact": stepper.is_exact}
        return {**super().as_json(), "applicable": None, **more}

    def _belief(self, _: str) -> Iterator[str]:
        states = self.stepper.believed_states()
        for facts, chance in states[:MAX_LISTED]:
            yield f"  {approximately(chance):<9} {state_text(facts)}"
        if left_out := len(states[MAX_LISTED:]):
            yield f"  and {counted(left_out, 'less likely state')}"

    def _reveal(self, _: str) -> Iterator[str]:
        yield f"In truth: {' '.join(self.stepper.truth()) or 'no facts'}"
        yield f"Cost so far: {cost_text(self.stepper.cost)}"

    def _take(self, text: str) -> Iterator[str]:
        for line in super()._take(text):
            yield "  nothing that you see changes" if line == f"  {NO_CHANGE}" else line

    def _plan(self, rest: str) -> Iterator[str]:
        heading, *steps = super()._plan(rest)
        if self.stepper.steps() and not self.stepper.is_cost_known:
            heading = f"So far: {counted(len(steps), 'step')}, at a cost that hidden facts decide"
        return iter([heading, *steps])

    def _why(self, text: str) -> Iterator[str]:
        chance = self.stepper.chance_of_applying(self._chosen(text.removeprefix("not ")))
        yield f"By your belief, it applies with chance {approximately(chance)}."
