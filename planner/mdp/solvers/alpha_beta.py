"""Alpha-beta search (Knuth and Moore 1975) of the game between an agent and its outcomes."""

from planner.grounding.ground_task import MAX_COST
from planner.mdp.bridge import MDP
from planner.runtime.arrays import grown, zeros
from planner.runtime.tuple_table import TupleTable

NEVER = MAX_COST + 1
WORK_PER_NODE = 100


class AlphaBeta:
    """The agent wants the least cost, and the opponent the most. Missing the goal costs `NEVER`.

    A transposition table keeps the bounds for each state and depth, so that steps that can be
    taken in several orders are searched once. The arrays are stored so that 0 means "unknown".
    """

    def __init__(self, mdp: MDP) -> None:
        self.mdp = mdp
        self.meter = mdp.budget
        self.costs = mdp.task.costs
        self.nodes = 0
        self.table = TupleTable(mdp.budget)
        self.lower_bounds = zeros("q", 1024)
        self.savings = zeros("q", 1024)  # NEVER less the upper bound
        # For each state, at whatever depth:
        self.best_savings = zeros("q", 1024)
        self.best_actions = zeros("i", 1024)  # plus one

    def deepen(self, depth: int) -> int:
        """The least cost that can be guaranteed within that many steps, or -1. Depths must rise."""
        self._value(0, depth, -1, NEVER - self.best_savings[0])
        return self.guaranteed(0)

    def guaranteed(self, state: int) -> int:
        """What the `policy` costs from there at worst, or -1."""
        if self.mdp.is_goal[state]:
            return 0
        return NEVER - self.best_savings[state] if self.best_savings[state] else -1

    def policy(self) -> memoryview[int]:
        """An action for each state, or -1."""
        actions = zeros("i", self.mdp.state_count)
        for state in range(self.mdp.state_count):
            actions[state] = self.best_actions[state] - 1 if state < len(self.best_actions) else -1
        return actions

    def _value(self, state: int, depth: int, alpha: int, beta: int) -> int:
        """The minimax value if that lies between alpha and beta, and otherwise a bound on it."""
        self.nodes += 1
        self.meter.spend(WORK_PER_NODE)
        if self.mdp.is_goal[state]:
            return 0
        if depth == 0 or self.mdp.is_terminal(state):
            return NEVER
        entry = self._entry(state, depth)
        lower, upper = self.lower_bounds[entry], NEVER - self.savings[entry]
        if lower >= beta or lower == upper:
            return lower
        if upper <= alpha:
            return upper
        best, chosen = NEVER, -1
        for action in range(self.mdp.first_actions[state], self.mdp.first_actions[state + 1]):
            worst = self._worst(state, action, depth, alpha, min(beta, best))
            if worst < best:
                best, chosen = worst, action
            if best <= alpha:
                break  # the opponent will not let it come here
        if best > alpha:
            self.lower_bounds[entry] = max(lower, best)
        if best < beta:
            self.savings[entry] = NEVER - min(upper, best)
            if NEVER - best > self.best_savings[state]:  # only gains, so that no cycle closes
                self.best_savings[state], self.best_actions[state] = NEVER - best, chosen + 1
        return best

    def _worst(self, state: int, action: int, depth: int, alpha: int, beta: int) -> int:
        cost = worst = self.costs[self.mdp.operators[action]]
        for branch in range(self.mdp.branch_count(action)):
            if worst >= beta:
                break  # the agent has something better
            next_state = self.mdp.successor(state, action, branch)
            later = self._value(next_state, depth - 1, max(alpha, worst) - cost, beta - cost)
            worst = max(worst, min(cost + later, NEVER))
        return worst

    def _entry(self, state: int, depth: int) -> int:
        self.table.push(state)
        self.table.push(depth)
        entry, budget = self.table.add(), self.mdp.budget
        if entry >= len(self.savings):
            self.lower_bounds = grown(self.lower_bounds, entry + 1, budget)
            self.savings = grown(self.savings, entry + 1, budget)
        if state >= len(self.best_actions):
            self.best_savings = grown(self.best_savings, state + 1, budget)
            self.best_actions = grown(self.best_actions, state + 1, budget)
        return entry
