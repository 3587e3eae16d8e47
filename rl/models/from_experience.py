"""Q-learning as the teacher. Nothing here calls a planner, a solver or a planner's heuristic."""

import math
from array import array
from contextlib import suppress

from planner.errors import LimitReached
from planner.heuristics.heuristic import Heuristic
from planner.mdp.bridge import MDP
from planner.mdp.objective import REACH_GOAL
from planner.mdp.policies.evaluation import ROLLOUTS, sample
from planner.mdp.rewards import CHANCE_PENALTY_STEPS, MAX_PLAN_LENGTH, Rewards, penalty_of
from planner.runtime.budget import MEGABYTE, Budget
from planner.runtime.random_numbers import RandomNumbers
from planner.states.space import StateSpace
from rl.agents.episodes import Episodes
from rl.agents.q_shaped import QShaped
from rl.agents.table_policies import GreedyPolicy
from rl.models.graph import Graph
from rl.models.learned_heuristic import LearnedHeuristic
from rl.models.model import Model
from rl.models.training_sets import Costs, Teacher
from rl.settings import DEFAULT_TABLE_MEGABYTES, Settings
from rl.simulation.simulator import Simulator

EPSILON = 0.3  # high, since the states beside a plan need their values too
STEPS_PER_ACTION = 300  # for each state-action pair seen; by then little is left to learn
MIN_VISITS = 100  # in a stochastic task, before a Q-value is used as a label
_STEPS_BETWEEN_CHECKS = 2000


class _Learner(QShaped):
    """Q-learning with reward shaping. The potential is a model's estimate, or else 0."""

    def __init__(
        self, simulator: Simulator, settings: Settings, heuristic: LearnedHeuristic | None
    ) -> None:
        super().__init__(simulator, settings)
        self._heuristic = heuristic

    def build_heuristic(
        self, settings: Settings, space: StateSpace, costs: array[int]
    ) -> Heuristic:
        return Heuristic(space, costs)

    def potential(self, state: int) -> float:
        return min(-self._heuristic.value(state), 0.0) if self._heuristic else 0.0


class Experience(Teacher):
    """Runs Q-learning on the task, and then knows only the transitions that it has seen."""

    def __init__(
        self, graph: Graph, model: Model | None, random: RandomNumbers, budget: Budget
    ) -> None:
        super().__init__(MDP(graph.packed, budget), random)
        task = graph.packed.task
        self._has_chance = task.lifted.has_chance
        penalty_steps = CHANCE_PENALTY_STEPS if self._has_chance else MAX_PLAN_LENGTH
        self._penalty = penalty_of(task, penalty_steps)
        self._rewards = Rewards(task, REACH_GOAL, self._penalty)
        alpha = None if self._has_chance else 1.0
        settings = Settings(seed=random.bits() >> 2, alpha=alpha, epsilon=EPSILON)
        heuristic = LearnedHeuristic(model, graph, self.mdp.space) if model else None
        simulator = Simulator(self.mdp, self._rewards, settings.seed)
        self._agent = _Learner(simulator, settings, heuristic)
        self.episodes = Episodes(self._agent, simulator)

    def learn(self, steps: int) -> None:
        """A limit ends the learning, and keeps the Q-table."""
        mdp, episodes = self.mdp, self.episodes
        with suppress(LimitReached):
            while not mdp.is_terminal(0) and episodes.steps < steps:
                episodes.run(min(episodes.steps + _STEPS_BETWEEN_CHECKS, steps))
                has_explored = episodes.steps > STEPS_PER_ACTION * mdp.action_count
                if mdp.size() > DEFAULT_TABLE_MEGABYTES * MEGABYTE:
                    break
                if has_explored and not self._has_chance and self.path_costs(0):
                    break

    def start_cost(self, costs: Costs) -> float:
        """The greedy policy's true cost: Q-values include a small charge for each free step."""
        if not self._rewards.charge:
            return costs[0]
        policy = GreedyPolicy(MDP(self.mdp.packed, self.mdp.budget), self._agent, self.mdp.space)
        cost = sample(policy, ROLLOUTS if self._has_chance else 1).cost
        return costs[0] if cost is None else cost

    def neighbours(self, state: int) -> list[int]:
        mdp = self.mdp
        return [
            next_state
            for action in mdp.actions(state)
            for branch in range(mdp.branch_count(action))
            if 0 <= (next_state := mdp.known_successor(action, branch)) < self._agent.state_count
        ]

    def path_costs(self, state: int) -> Costs:
        """Only where Q has converged: the greedy path reaches the goal at the predicted cost."""
        mdp, agent = self.mdp, self._agent
        if not mdp.is_goal[state] and self._cost(state) >= 0.999 * self._penalty:
            return {state: math.inf}
        run = self.follow(state, memoryview(agent.best_actions)[: agent.state_count])
        if self._has_chance:
            often = [s for s, action in run if action < 0 or agent.visits[action] >= MIN_VISITS]
            costs = {each: self._cost(each) for each in often if mdp.goal_count}
            return costs if state in costs else {}
        if not mdp.is_goal[run[-1][0]]:
            return {}
        costs, to_go = {}, 0.0
        for each, action in reversed(run):
            to_go -= self._rewards.of_operator[mdp.operators[action]] if action >= 0 else 0
            costs[each] = to_go
        has_converged = math.isclose(to_go, self._cost(state), rel_tol=1e-6, abs_tol=1e-9)
        return dict(reversed(costs.items())) if has_converged else {}

    def _cost(self, state: int) -> float:
        if self.mdp.is_terminal(state):
            return 0.0 if self.mdp.is_goal[state] else math.inf
        return -self._agent.values[state] - self._agent.potentials[state]
