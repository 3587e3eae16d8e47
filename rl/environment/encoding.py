"""A task as an environment shows it: its facts and actions in canonical order, and its rewards."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any

import numpy as np
from gymnasium import Space
from numpy.typing import NDArray

from planner.errors import SettingError
from planner.grounding.ground_task import GroundTask
from planner.language.model import Step, Task, fact_text
from planner.mdp.rewards import Rewards
from planner.runtime.budget import Budget
from rl.environment.spaces import ActionSpace, ArraySpace, FactSpace
from rl.models.features import FeatureVectors
from rl.models.model import ModelOrFile
from rl.pomdp.penalty import AgentPenalty
from rl.settings import Settings, predicate_names
from rl.simulation.hiding import ground_with_hidden
from rl.simulation.labels import label_key
from rl.simulation.observation_model import ObservationModel

MAX_FEATURE_COUNT = 2**31  # the same in every task, so that their spaces are equal


class Encoding:
    """Facts are in alphabetical order. Actions are in their operators' order, then alphabetical.

    So neither depends on the order of a problem's objects, facts or goals.
    """

    def __init__(
        self,
        task: Task,
        reward: str,
        dead_end_penalty: float | None,
        hide: str | Sequence[str],
        features: ModelOrFile | None,
    ) -> None:
        self._objective = Settings(reward=reward, dead_end_penalty=dead_end_penalty).objective
        budget, hide = Budget(), predicate_names(hide)
        self.vectors = None
        if features is None:
            self.packed, self.observation_model = ground_with_hidden(task, hide, budget)
        elif hide:
            raise SettingError("features are of the whole state, so nothing can be hidden")
        else:
            self.vectors = FeatureVectors(task, features, budget)
            self.packed, self.observation_model = self.vectors.graph.packed, None
        self.rewards = Rewards(self.packed.task, self._objective, 0.0)  # without the penalty
        self._task, self._reward, self._hide = task, reward, hide
        self._penalty = dead_end_penalty
        self._number_facts(self.packed.task)
        self._number_actions(self.packed.task)

    def __reduce__(self) -> tuple[Any, ...]:
        """Compiled objects do not pickle, so the task is grounded again."""
        model = self.vectors.model if self.vectors else None
        return Encoding, (self._task, self._reward, self._penalty, self._hide, model)

    def dead_end_penalty(self) -> float:
        """The default takes a search, so it waits until needed. Many tasks have no dead end."""
        if not self._objective.minimises_cost:
            return 0.0
        if self._penalty is None:
            self._penalty = AgentPenalty(self.packed, self.observation_model, Budget()).amount
        return self._penalty

    def _number_facts(self, task: GroundTask) -> None:
        names = {
            number: fact_text(fact, task.lifted.language)
            for number, fact in enumerate(task.facts[: task.basic_count])
            if not (self.observation_model and fact[0] in self.observation_model.hidden)
        }
        order = sorted(names, key=lambda number: names[number].casefold())
        self.facts = [names[number] for number in order]
        self.column_count = max(len(order), 1)  # Gymnasium's spaces cannot be empty
        self.column_of_fact = _places(order, len(task.facts))

    def _number_actions(self, task: GroundTask) -> None:
        if model := self.observation_model:
            order = _ordered_headers(task, model)
            self._operators = [model.idle_operators[each] for each in order]
            places = _places(order, len(order))  # the last entry keeps -1 as -1
            self.action_of_operator = array("i", [places[each] for each in model.action_of])
            self._action_labels = _digest(self.actions)
        else:
            self._operators, labels = [], []
            for operators, label in _ordered_steps(task):
                self._operators += operators.tolist()
                labels.append(label)
            self.action_of_operator = _places(self._operators, len(task.costs))
            self._action_labels = _digest(labels)
        self.action_count = max(len(self._operators), 1)
        self.operator_of_action = array("i", self._operators)

    @cached_property
    def actions(self) -> list[str]:
        steps = map(self.step_of, range(len(self._operators)))
        return [str(step) if self.observation_model else step.code for step in steps]

    def step_of(self, action: int) -> Step:
        operator = self._operators[action]
        if self.observation_model:
            return self.observation_model.actions[self.observation_model.action_of[operator]]
        return self.packed.task.steps[operator]

    def spaces(self) -> tuple[Space[Any], ActionSpace]:
        """New ones, since each space has its own random numbers."""
        actions = ActionSpace(self.action_count).labelled(self._action_labels)
        if self.vectors is None:
            return FactSpace(self.column_count).labelled(_digest(self.facts)), actions
        colours = self.vectors.model.colours
        counts = ArraySpace(0, MAX_FEATURE_COUNT, colours.shape, np.float32)
        return counts.labelled(sha256(colours.tobytes()).hexdigest()), actions


def _ordered_steps(task: GroundTask) -> Iterator[tuple[NDArray[np.int64], str]]:
    """Each operator's steps, sorted by their objects' names, and a digest of those steps.

    It works on the objects' numbers, since naming a million steps takes longer than grounding.
    """
    names = np.array([name.casefold() for name in task.lifted.objects], dtype=np.str_)
    sorted_names, ranks = np.unique(names, return_inverse=True)
    is_first = np.array(task.branch_counts) > 0
    for operator, numbers in task.steps.by_operator():
        firsts = numbers.start + np.flatnonzero(is_first[numbers.start : numbers.stop])
        row = np.dtype((np.int64, (1 + len(operator.parameters),)))
        objects = ranks[np.fromiter(map(task.steps.instance, firsts.tolist()), row)[:, 1:]]
        order = np.lexsort([firsts, *objects.T[::-1]])
        # Objects that no step uses must not change the digest.
        is_used = np.bincount(objects.ravel(), minlength=len(names)) > 0
        rows = sha256(np.cumsum(is_used)[objects[order]].astype("<i8").tobytes()).hexdigest()
        header = "".join(each if isinstance(each, str) else "?" for each in operator.header)
        yield firsts[order], _digest([operator.name, header, rows, *sorted_names[is_used].tolist()])


def _ordered_headers(task: GroundTask, model: ObservationModel) -> list[int]:
    """The observation model's actions, in order. A shared header goes with its first operator."""
    order: dict[int, None] = {}
    for _, numbers in task.steps.by_operator():
        own = {model.action_of[number] for number in numbers} - {-1}
        order |= dict.fromkeys(sorted(own, key=lambda each: label_key(model.actions[each])))
    return list(order)


def _places(order: Sequence[int], count: int) -> array[int]:
    """For each number up to `count`, its place in the order, or -1."""
    places = array("i", [-1]) * (count + 1)
    for place, number in enumerate(order):
        places[number] = place
    return places


def _digest(names: Iterable[str]) -> str:
    return sha256("\n".join(names).casefold().encode()).hexdigest()
