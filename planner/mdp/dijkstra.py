"""Dijkstra's algorithm (1959), backwards from the goals: each state's least cost to reach one."""

from array import array

from planner.grounding.ground_task import MAX_COST, cost_overflow
from planner.mdp.bridge import MDP
from planner.mdp.graph import Graph
from planner.runtime import machine
from planner.runtime.arrays import zeros
from planner.runtime.bucket_queue import BucketQueue
from planner.runtime.stack import Stack

NEVER = -1
WORK_PER_EDGE = 8
BATCH = 1024  # edges


class Dijkstra:
    """`values` has each state's least cost, in whole units, or `NEVER` if it reaches no goal.

    `costs` has each ground operator's; without it, every edge costs 1. `policy` has each state's
    first edge of a cheapest path. `goals` replaces the graph's own.
    """

    def __init__(
        self, graph: Graph, costs: array[int] | None = None, goals: Stack | None = None
    ) -> None:
        self.graph = graph
        self.goals = graph.is_goal if goals is None else goals
        self.meter = budget = graph.budget
        self.has_costs = costs is not None
        self.costs = array("q", [1]) if costs is None else costs
        self.backups = 0
        budget.reserve(16 * graph.state_count + 4 * graph.edge_count)
        self.values = zeros("q", graph.state_count)
        self.policy = zeros("i", graph.state_count)
        self.starts = zeros("i", graph.state_count + 1)
        self.edges_into = zeros("i", graph.edge_count)
        self.queue = BucketQueue(budget)
        self._reverse_edges()
        self._search()

    def dead_end_count(self) -> int:
        count = 0
        for state in range(self.goals.count):
            count += self.values[state] == NEVER
        return count

    def _reverse_edges(self) -> None:
        """A counting sort: the edges into `s` are `edges_into[starts[s] : starts[s + 1]]`."""
        targets, starts = self.graph.targets, self.starts
        for edge in range(self.graph.edge_count):
            starts[targets[edge]] += 1
        for state in range(self.goals.count):
            starts[state + 1] += starts[state]
        for edge in range(self.graph.edge_count):
            starts[targets[edge]] -= 1
            self.edges_into[starts[targets[edge]]] = edge

    def _search(self) -> None:
        for state in range(self.goals.count):
            self.values[state] = self.policy[state] = NEVER
            if self.goals.items[state]:
                self.values[state] = 0
                self.queue.push(0, 0, state)
        edges = Stack(self.graph.budget)
        while self.queue.bucket_count:
            value = self.queue.first_key()  # the least one left, so it is final
            self._pop_batch(value, edges)
            for at in range(edges.count):
                self._relax(edges.items[at], value, edges.items[at])
            self.meter.spend(WORK_PER_EDGE * edges.count)

    def _pop_batch(self, value: int, edges: Stack) -> None:
        """Pops states of that value, and lists the edges into them.

        It takes many at once, so that their cache misses overlap. That halves the time.
        """
        edges.count = 0
        while self.queue.bucket_count and self.queue.first_key() == value and edges.count < BATCH:
            state = self.queue.pop()
            if self.values[state] == value:  # or else it was queued again with a lower one
                for at in range(self.starts[state], self.starts[state + 1]):
                    edges.push(self.edges_into[at])
        for at in range(edges.count):
            machine.prefetch(self.values[self.graph.sources[edges.items[at]]])

    def _relax(self, edge: int, target_value: int, choice: int) -> None:
        """If the edge gives its source a cheaper path, `choice` becomes the policy there."""
        self.backups += 1
        source = self.graph.sources[edge]
        value = target_value + (self.costs[self.graph.operators[edge]] if self.has_costs else 1)
        if self.values[source] == NEVER or value < self.values[source]:
            if value > MAX_COST:
                raise cost_overflow()
            self.values[source] = value
            self.policy[source] = choice
            self.queue.push(value, 0, source)


class WorstCaseDijkstra(Dijkstra):
    """Knuth's generalisation (1977) to an MDP: the least cost that no outcomes can exceed.

    An action counts once all its outcomes are final; the last of them is the worst. Without
    chance this is the plain algorithm. `policy` has actions. An untried outcome leads to an extra
    goal state, so on a partly explored MDP the values are lower bounds.
    """

    def __init__(self, mdp: MDP, costs: array[int] | None = None) -> None:
        self.mdp = mdp
        self.meter = mdp.budget
        self.has_outcomes = self.mdp.branch_states.count > 0
        max_edges = mdp.action_count + self.mdp.branch_states.count
        mdp.budget.reserve((20 if self.has_outcomes else 12) * max_edges)
        self.graph = Graph(mdp.budget, max_edges)
        # Only with chance: otherwise edges and actions have the same numbers.
        self.action_of_edge = Stack(mdp.budget)
        self.open_outcomes = Stack(mdp.budget)  # of each action, those not yet final
        for state in range(self.mdp.state_count):
            self._add_state(state)
        self.graph.is_goal.push(1)
        super().__init__(self.graph, costs)

    def _add_state(self, state: int) -> None:
        mdp = self.mdp
        self.graph.is_goal.push(mdp.is_goal[state])
        for action in range(mdp.first_actions[state], mdp.first_actions[state + 1]):
            outcomes = mdp.branch_count(action) if mdp.next_states[action] < -1 else 1
            for branch in range(outcomes):
                target = mdp.known_successor(action, branch)
                self.graph.add_edge(
                    state, mdp.operators[action], target if target >= 0 else mdp.state_count
                )
                if self.has_outcomes:
                    self.action_of_edge.push(action)
            if self.has_outcomes:
                self.open_outcomes.push(outcomes)
        self.meter.spend(WORK_PER_EDGE * (mdp.first_actions[state + 1] - mdp.first_actions[state]))

    def _relax(self, edge: int, target_value: int, choice: int) -> None:
        if self.has_outcomes:
            choice = self.action_of_edge.items[edge]
            self.open_outcomes.items[choice] -= 1
        if not (self.has_outcomes and self.open_outcomes.items[choice]):
            Dijkstra._relax(self, edge, target_value, choice)
