"""The planner as the teacher: its labels are optimal costs."""

import math
from dataclasses import replace
from itertools import accumulate

import planner
from planner.errors import LimitReached
from planner.mdp.bridge import MDP
from planner.mdp.rewards import CHANCE_PENALTY_STEPS, penalty_of
from planner.mdp.settings import CHANCE_STATE_LIMIT
from planner.mdp.solvers.exact import Optimum, optimum
from planner.runtime.budget import Budget
from planner.runtime.random_numbers import RandomNumbers
from rl.models.graph import Graph
from rl.models.training_sets import Costs, Teacher

MAX_ENUMERATED = 20_000  # states; up to here, solving all at once is quicker than many plans


def optimal_teacher(graph: Graph, random: RandomNumbers, budget: Budget) -> Teacher:
    if graph.packed.task.lifted.has_chance:
        return _ExactTeacher(optimum(graph.packed, CHANCE_STATE_LIMIT, budget), random)
    mdp = MDP(graph.packed, budget)
    if mdp.explore(MAX_ENUMERATED):
        return _ExactTeacher(optimum(graph.packed, MAX_ENUMERATED, budget), random)
    return _SearchTeacher(mdp, random)


class _ExactTeacher(Teacher):
    """Solves all states at once. In a stochastic task, a cost includes a dead-end penalty."""

    def __init__(self, best: Optimum, random: RandomNumbers) -> None:
        super().__init__(best.policy.mdp, random)
        self._policy = best.policy.actions
        self._penalty = best.fair_penalty(penalty_of(self.mdp.task, CHANCE_PENALTY_STEPS))
        self._costs = -best.with_penalty(self._penalty)[0]
        if best.plan is not None and self._costs[0] >= self._penalty:
            raise LimitReached("its chance of the goal is too small to be worth the steps")

    def path_costs(self, state: int) -> Costs:
        if self._costs[state] >= self._penalty:
            return {state: math.inf}
        costs = {each: float(self._costs[each]) for each, _ in self.follow(state, self._policy)}
        return {each: cost if cost < self._penalty else math.inf for each, cost in costs.items()}


class _SearchTeacher(Teacher):
    """Searches for an optimal plan from each state that it is asked about."""

    def __init__(self, mdp: MDP, random: RandomNumbers) -> None:
        super().__init__(mdp, random)
        changing, initial = set(mdp.task.facts), mdp.task.lifted.initial
        self._constant = {fact: at for fact, at in initial.items() if fact not in changing}

    def path_costs(self, state: int) -> Costs:
        mdp, task = self.mdp, self.mdp.task
        facts = {task.facts[number]: 0 for number in mdp.fact_numbers(state)}
        from_there = replace(task.lifted, initial=self._constant | facts)
        found = planner.solve(from_there, optimal=True, explain=False, budget=mdp.budget)
        if found.status == "unsolvable":
            return {state: math.inf}
        if found.plan is None or not found.optimal:
            raise LimitReached(found.explanation or "no plan was proven cheapest")
        states, costs = [state], []
        for step in found.plan:
            action = next(a for a in mdp.actions(state) if task.steps[mdp.operators[a]] == step)
            state = mdp.successor(state, action, 0)
            states.append(state)
            costs.append(float(task.costs[mdp.operators[action]] * task.cost_unit))
            if mdp.is_goal[state]:
                break
        to_go = list(accumulate(reversed(costs), initial=0.0))
        return dict(zip(states, reversed(to_go), strict=True))
