"""A whole state space and its cheapest plans, by brute force. Nothing here uses the product."""

from fractions import Fraction

MAX_STATES = 300


class BruteForce:
    """A subclass has `initial`, `is_goal(state)` and `steps_from(state)`."""

    def explore(self):
        self.edges, queue = {self.initial: None}, [self.initial]
        for state in queue:
            self.edges[state] = self.steps_from(state)
            for _, _, successor in self.edges[state]:
                if successor not in self.edges:
                    self.edges[successor] = None
                    queue.append(successor)
            if len(self.edges) > MAX_STATES:
                raise OverflowError

    def solve(self):
        distances = {state: Fraction(0) for state in self.edges if self.is_goal(state)}
        changed = True
        while changed:
            changed = False
            for state, edges in reversed(self.edges.items()):
                for _, cost, successor in edges:
                    if successor in distances:
                        through = cost + distances[successor]
                        if state not in distances or through < distances[state]:
                            distances[state], changed = through, True
        self.distances, self.cost = distances, distances.get(self.initial)

    def cost_of(self, codes):
        """Replays a plan."""
        state, total = self.initial, 0
        for code in codes:
            cost, state = next(edge[1:] for edge in self.edges[state] if edge[0] == code)
            total += cost
        assert self.is_goal(state)
        return total

    @classmethod
    def first_of_series(cls, number):
        """The first task of this number's series that has from 4 to 300 states."""
        for seed in range(1000 * number, 1000 * (number + 1)):
            try:
                task = cls(seed)
            except OverflowError:
                continue
            if len(task.edges) >= 4:
                return task
        raise AssertionError
