"""Plays a task with hidden facts, seeing only what an agent sees, and what it believes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from planner.authoring.replaying.step_names import fitting_steps, words_of
from planner.authoring.replaying.tracing import Change
from planner.authoring.stepping import Hint, Stepper
from planner.errors import InvalidPlan, SettingError
from planner.language.model import Fact, Step, Task, plain_number
from planner.mdp.bridge import MDP
from planner.mdp.settings import state_limit_for
from planner.runtime.budget import Budget
from planner.source import printable
from planner.wording import counted, listed
from rl.pomdp.aliasing import is_ever_in_doubt
from rl.pomdp.belief_tracker import BeliefTracker
from rl.pomdp.penalty import AgentPenalty
from rl.settings import DEFAULT_PARTICLES, Settings
from rl.simulation.hidden_world import HiddenWorld
from rl.simulation.hiding import ground_with_hidden
lazy from rl.pomdp.qmdp import QmdpPolicy

_MAX_CHECKED_STATES = 10_000


class BeliefStepper(Stepper):
    """Its `steps` are an agent's actions, and any may be taken. An idle one changes nothing."""

    def __init__(
        self,
        task: Task,
        hide: str | Sequence[str],
        *,
        seed: int = 0,
        particles: int = DEFAULT_PARTICLES,
        budget: Budget | None = None,
    ) -> None:
        super().__init__(task, seed=seed, budget=budget)
        settings = Settings(hide=hide, particles=particles)  # type: ignore[arg-type]
        packed, observation_model = ground_with_hidden(task, settings.hide, self.budget)
        if observation_model is None:
            raise SettingError("name a predicate to hide")
        self._mdp, self._model = MDP(packed, self.budget), observation_model
        self._hidden = HiddenWorld(self._mdp, self._model)
        self._tracker = BeliefTracker(self._hidden, particles, seed % 2**62)
        self._unseen = {name.casefold() for name in observation_model.hidden}
        self._unseen |= {rule.head.predicate.casefold() for rule in task.rules}
        self._history = [(0, self._tracker.start, 0)]  # the true state, the belief and the cost

    @property
    def cost(self) -> int | float:
        return plain_number(self._history[-1][2] * self._mdp.task.cost_unit)

    @property
    def is_cost_known(self) -> bool:
        """Whether each step so far had one cost in all the states that were believed in."""
        costs, paid = self._mdp.task.costs, self._hidden.paid_operator
        actions = {step: action for action, step in enumerate(self._model.actions)}
        return all(
            len({costs[paid(state, actions[step])] for state in belief.states}) == 1
            for (_, belief, _), step in zip(self._history, self.plan, strict=False)
        )

    def is_never_in_doubt(self) -> bool:
        """Whether a brief look proves that every belief is a single state."""
        if not self.task.has_chance:
            return True
        world = HiddenWorld(MDP(self._mdp.packed, self.budget), self._model)
        return world.mdp.explore(_MAX_CHECKED_STATES) and not is_ever_in_doubt(world)

    @property
    def is_exact(self) -> bool:
        """False once the belief is approximated by particles."""
        return self._history[-1][1].is_exact

    def belief(self) -> dict[str, float]:
        """The chance of each hidden fact that may hold, likeliest first."""
        return self._tracker.hidden_facts(self._history[-1][1])

    def believed_states(self) -> list[tuple[tuple[str, ...], float]]:
        """The hidden facts of each state that may be the true one, with its chance."""
        mdp, belief = self._mdp, self._history[-1][1]
        states = [self._only(mdp.facts(state), is_seen=False) for state in belief.states]
        return sorted(zip(states, belief.chances, strict=True), key=lambda pair: -pair[1])

    def truth(self) -> list[str]:
        return super().facts()

    def facts(self, *, constant: bool = False) -> list[str]:
        return list(self._only(super().facts(constant=constant)))

    def steps(self) -> list[Step]:
        is_over = self._mdp.is_terminal(self._history[-1][0])
        return [] if is_over else list(self._model.actions)

    def chance_of_applying(self, step: Step | str) -> float:
        action, belief = self._action(step), self._history[-1][1]
        pairs = zip(belief.states, belief.chances, strict=True)
        chance = sum(p for state, p in pairs if self._hidden.true_action(state, action) >= 0)
        return round(chance, 12)

    def take(self, step: Step | str, outcome: int | None = None) -> Change:
        """`outcome` chooses how the true step ends. The belief knows nothing of that choice.

        It is left to chance if that step has fewer outcomes, since an error would reveal it.
        """
        action, hidden, mdp = self._action(step), self._hidden, self._mdp
        if outcome is not None and not 1 <= outcome <= (most := self._most_outcomes(action)):
            raise SettingError(
                f"{self._model.actions[action]} has at most {counted(most, 'outcome')}."
            )
        state, belief, cost = self._history[-1]
        operator = self._model.idle_operators[action]
        changed: dict[Fact, bool] = {}
        seen = Change(self._model.actions[action], (), ())
        if (own := hidden.true_action(state, action)) >= 0:
            operator, branches = mdp.operators[own], range(mdp.branch_count(own))
            if outcome is None or outcome > len(branches):
                chances = [mdp.probability(own, branch) for branch in branches]
                outcome = 1 + self._random.choices(branches, chances)[0]
            change = super().take(mdp.task.steps[operator], outcome)
            seen = replace(seen, added=self._only(change.added), deleted=self._only(change.deleted))
            changed, _ = self._undo_log[-1]
            super().undo()  # until the belief is known, since a limit must change nothing
            state = mdp.successor(state, own, outcome - 1)
        belief = self._tracker.update(belief, action, hidden.observation(state))
        self.world.redo(changed)
        self._record(seen, changed)
        self._history.append((state, belief, cost + mdp.task.costs[operator]))
        return seen

    def undo(self) -> Change | None:
        if self.changes:
            self._history.pop()
        return super().undo()

    def hint(self) -> Hint:
        """What the agent `belief` would do."""
        if not self.steps():
            return Hint(None, "The episode has ended.")
        if (action := self._policy.choose(self._history[-1][1])) < 0:
            return Hint(None, "No action can lead to the goal, or bring news.")
        step = self._model.actions[action]
        if self._policy.is_best:
            return Hint(step, f"Try {step}. It is best for your belief.")
        return Hint(step, f"Try {step}. It is best by the values of the states that you may be in.")

    @cached_property
    def _policy(self) -> QmdpPolicy:
        self._mdp.explore_all(state_limit_for(self.task.has_chance, None))
        penalty = AgentPenalty(self._mdp.packed, self._model, self.budget)
        return QmdpPolicy(self._tracker, penalty.amount)

    def _most_outcomes(self, action: int) -> int:
        task, action_of = self._mdp.task, self._model.action_of
        return max(task.branch_counts[o] for o in task.first_operators() if action_of[o] == action)

    def _only(self, facts: Sequence[str], is_seen: bool = True) -> tuple[str, ...]:
        return tuple(f for f in facts if (words_of(f)[0].casefold() not in self._unseen) == is_seen)

    def _action(self, step: Step | str) -> int:
        steps = self.steps()
        if not steps:
            raise InvalidPlan("The episode has ended. Undo a step, or restart.")
        fitting = fitting_steps(str(step), steps)
        if len(fitting) == 1:
            return fitting[0]
        choices = listed([str(steps[at]) for at in fitting or range(len(steps))], joiner="or")
        problem = "fits several actions" if fitting else "is no action"
        raise InvalidPlan(printable(f"`{step}` {problem}. Choose {choices}."))
