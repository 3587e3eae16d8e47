"""The state graph, with a plan, the goals, the dead ends and a policy marked."""

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Protocol

from planner.authoring.analysis.dead_ends import DeadEnds
from planner.authoring.analysis.task_analysis import ALL_STATES
from planner.authoring.drawing.picture import Edge, Look, Node, Picture
from planner.authoring.replaying.tracing import steps_of
from planner.authoring.replaying.trajectories import likeliest_branches
from planner.errors import InvalidPlan, SettingError
from planner.grounding.grounder import ground
from planner.language.model import Step, Task, check_task
from planner.mdp.state_graph import StateGraph
from planner.runtime.arguments import checked_count
from planner.runtime.budget import STOPS, Budget, checked_budget
from planner.runtime.build import hot_work
from planner.search.solving import find_plan
from planner.search.strategy import DEFAULT_STAGES
from planner.states.packed_task import PackedTask
from planner.states.space import StateSpace
from planner.wording import approximately, counted, first_lines, listed

DEFAULT_MAX_STATES = 40
_EXPLORING_WORK = 60_000_000  # beyond the drawn states, to prove dead ends: a tenth of a second
_MAX_FACTS = 10  # in one node
_MAX_STEPS = 4  # on one edge


class LearntRow(Protocol):
    """What a policy says of one state. A run's `q_table` has such rows."""

    @property
    def state(self) -> tuple[str, ...]: ...
    @property
    def values(self) -> list[tuple[Step, float]]: ...
    @property
    def best(self) -> Step | None: ...


def draw_states(
    task: Task,
    plan: Iterable[Step | str] | None = None,
    *,
    policy: Iterable[LearntRow] | None = None,
    most_states: int = DEFAULT_MAX_STATES,
    budget: Budget | None = None,
) -> Picture:
    """Without a `plan` it finds one. An empty one marks none. `policy` is a run's `q_table`.

    A graph of more than `most_states` is cut to the plan's states and those nearest to them.
    """
    check_task(task)
    most_states = checked_count("most_states", most_states)
    if isinstance(policy, str) or not isinstance(policy, Iterable | None):
        raise SettingError(f"a policy is a run's `q_table`, not {reprlib.repr(policy)}")
    budget = checked_budget(budget)
    if plan is None:
        plan = find_plan(task.determinization(), DEFAULT_STAGES, budget).plan or ()
    with budget.doing(lambda: "drawing"):
        return _Drawing(task, steps_of(task, plan, budget), most_states, budget).picture(policy)


class _Drawing:
    def __init__(self, task: Task, plan: Sequence[Step], max_states: int, budget: Budget) -> None:
        self._budget = budget
        self._ground = ground(task, budget)
        self._space = StateSpace(PackedTask(self._ground, budget), budget)
        self._graph = StateGraph(self._space)
        self._graph.explore(max_states)
        # Exploring further proves more of the drawn states to be dead ends.
        with suppress(*STOPS), budget.stage(time_share=1 / 2, work_limit=hot_work(_EXPLORING_WORK)):
            self._graph.explore(ALL_STATES)
        self._dead_ends = DeadEnds(self._graph)
        self._plan_edges = list(self._walk(plan, likeliest_branches(task, plan, budget)))
        self._on_plan = [0, *(target for _, _, target in self._plan_edges)] if plan else []
        shown = list(dict.fromkeys(self._on_plan or [0]))[:max_states]
        self._places = {state: place for place, state in enumerate(shown)}
        self._edges: dict[int, list[tuple[int, int]]] = {}
        for state in budget.paced(shown):
            self._edges[state] = [] if self._space.is_goal(state) else self._edges_from(state)
            for _, target in self._edges[state]:
                if target not in self._places and len(shown) < max_states:
                    self._places[target] = len(shown)
                    shown.append(target)
        self._facts = {s: self._ground.named(self._space.fact_numbers(s)) for s in shown}

    def picture(self, policy: Iterable[LearntRow] | None) -> Picture:
        rows = self._rows(policy or ())
        shared = set(self._facts[0]).intersection(*self._facts.values())
        shared = shared if len(self._facts) > 1 else set()
        is_wordy = max(len(facts) - len(shared) for facts in self._facts.values()) > _MAX_FACTS
        hidden = set(self._facts[0]) if is_wordy else shared
        nodes = tuple(self._node(state, hidden, rows.get(state)) for state in self._places)
        depths = self._depths()
        edges = tuple(edge for s in self._places for edge in self._arrows(s, rows.get(s), depths))
        is_cut = any(node.is_cut for node in nodes)
        caption = list(self._caption(is_cut, policy is not None))
        if is_wordy:
            caption.append("A state shows only the facts that the start does not have.")
        elif shared:
            caption.append(f"Every state that is drawn also has {listed(sorted(shared))}.")
        return Picture(nodes, edges, tuple(caption), is_cut)

    def _caption(self, is_cut: bool, has_policy: bool) -> Iterator[str]:
        graph, shown = self._graph, len(self._places)
        if is_cut:
            bound = "" if graph.is_complete else "at least "
            total = f"{bound}{max(graph.state_count, shown + 1):,}"
            centre = "plan" if self._on_plan else "start"
            yield (
                f"Cut to the neighbourhood of the {centre}: {shown:,} of {total} states. "
                "A dashed state has steps to others that are not drawn."
            )
        else:
            yield f"All {counted(shown, 'state')}." if shown > 1 else "The only state."
        if not self._places.keys() >= set(self._on_plan):
            yield "The plan goes on beyond them."
        if self._on_plan:
            yield f"The plan, of {counted(len(self._plan_edges), 'step')}, is bold and blue."
        elif 0 in self._dead_ends:
            yield "No plan exists."
        if self._ground.lifted.has_chance:
            yield "p is an outcome's chance. Outcomes that change nothing are not drawn."
        if not graph.is_complete:
            yield "Only dead ends that are proved to be so are marked."
        if has_policy:
            yield (
                "A star marks the learnt policy's choice, which is dashed and orange where it "
                "leaves the plan. Q is a step's learnt value, and V the best Q of a state."
            )

    def _edges_from(self, state: int) -> list[tuple[int, int]]:
        space, count = self._space, self._space.expand(state)
        return sorted((space.operators[at], space.successors[at]) for at in range(count))

    def _walk(self, plan: Sequence[Step], branches: list[int]) -> Iterator[tuple[int, int, int]]:
        state = 0
        for step, branch in zip(plan, branches, strict=True):
            edges = self._budget.paced(self._edges_from(state))
            own = [edge for edge in edges if self._ground.steps[edge[0]].code == step.code]
            if not own:
                raise InvalidPlan(f"{step.code} does not apply")
            yield state, *own[branch]
            state = own[branch][1]

    def _rows(self, policy: Iterable[LearntRow]) -> dict[int, LearntRow]:
        wanted, rows = {facts: state for state, facts in self._facts.items()}, {}
        for row in self._budget.paced(policy):
            if (state := wanted.pop(tuple(sorted(row.state)), None)) is not None:
                rows[state] = row
            if not wanted:
                break
        return rows

    def _depths(self) -> dict[int, int]:
        """A row of the page for each state: the plan runs straight down."""
        depths = {s: at for at, s in enumerate(dict.fromkeys(self._on_plan or [0]))}
        for state in self._places:
            for _, target in self._edges[state]:
                depths.setdefault(target, depths[state] + 1)
        return depths

    def _node(self, state: int, hidden: set[str], row: LearntRow | None) -> Node:
        look = Look.PLAN if state in self._on_plan else Look.PLAIN
        if self._space.is_goal(state):
            look = Look.GOAL
        elif state in self._dead_ends:
            look = Look.DEAD_END
        titles = ["start"] * (state == 0) + [look.value] * (look in (Look.GOAL, Look.DEAD_END))
        lines = [", ".join(titles).upper()] * bool(titles)
        lines += first_lines([f for f in self._facts[state] if f not in hidden], _MAX_FACTS)
        if row and row.values:
            lines.append(f"V = {approximately(max(value for _, value in row.values), 3)}")
        is_cut = any(target not in self._places for _, target in self._edges[state])
        return Node(tuple(lines or ["(no other facts)"]), look, is_cut)

    def _arrows(self, state: int, row: LearntRow | None, depths: dict[int, int]) -> Iterator[Edge]:
        """One for each state that this one leads to."""
        values = {step.code: value for step, value in row.values} if row else {}
        chances: dict[int, dict[int, float]] = {}  # by target, and by the step's first operator
        for operator, target in self._edges[state]:
            is_failure = target == state and self._ground.probabilities[operator] < 1
            if target in self._places and not is_failure:
                own = chances.setdefault(target, {})
                first = operator - self._ground.branch_of(operator)
                own[first] = own.get(first, 0) + self._ground.probabilities[operator]
        for target, own in chances.items():
            lines, is_chosen = list[str](), False
            for operator, chance in own.items():
                step = self._ground.steps[operator]
                text = min(step.code[1:-1], str(step), key=len)
                if chance < 1 - 1e-9:
                    text += f"  p={approximately(chance, 2)}"
                if step.code in values:
                    text += f"  Q={approximately(values[step.code], 3)}"
                if row and row.best and row.best.code == step.code:
                    is_chosen = True
                    lines.insert(0, f"\u2605 {text}")
                else:
                    lines.append(text)
            look = Look.POLICY if is_chosen else Look.PLAIN
            if any((source, to) == (state, target) for source, _, to in self._plan_edges):
                look = Look.PLAN_AND_POLICY if is_chosen else Look.PLAN
            ends = self._places[state], self._places[target]
            is_forward = (depths[state], ends[0]) <= (depths[target], ends[1])
            yield Edge(*ends, first_lines(lines, _MAX_STEPS), look, is_forward)
