"""Any plan, quickly: three greedy searches that fail in different places take turns."""

from collections.abc import Iterator

from planner.search.astar import blind_search
from planner.search.lazy_greedy import LazyGreedy
from planner.search.portfolio import TURN, Portfolio
from planner.search.search import Search
from planner.search.shortening import shortened
from planner.search.width import Width

HEAD_START = 15_000_000  # of work for the plain search, whose plans are the best
HEAD_START_PER_OPERATOR = 3000
MIN_MAP_STEPS = 5000  # with fewer, estimates are cheap
TURNS_FOR_EACH_BLIND = 4
WORK_PER_STATE = 20  # that blind search stores, at least
GRADES = 3
TURNS_FOR_ADVANCING = 4
MAX_MUTEX_WORK = 500_000_000
SYMMETRY_WORK = 40_000_000
MIN_SHORTENING, MAX_SHORTENING = 4_000_000, 25_000_000


class FastPortfolio(Portfolio):
    """Complete, since each member is."""

    def schedule(self) -> Iterator[None]:
        budget = self.space.budget
        started = budget.work
        for name, member in self._turns_in_order():
            if self.give_turn(name, member):
                break
            yield
        self.plan = self.plan_of(member)  # in case a limit ends the shortening
        if member.plan:
            work = min(MIN_SHORTENING + (budget.work - started) // 6, MAX_SHORTENING)
            member.plan = shortened(member.space, member.plan, work)
            self.plan = self.plan_of(member)

    def _turns_in_order(self) -> Iterator[tuple[str, Search]]:
        plain = LazyGreedy(self.space, GRADES)
        head_start = HEAD_START + HEAD_START_PER_OPERATOR * len(self.space.task.steps)
        yield from self._head_start(plain, head_start // TURN)

        from planner.search.symmetries import find_symmetries, orbits_of

        space = self.pruned_space(MAX_MUTEX_WORK)
        if space.task is not self.space.task or not space.task.has_equal_costs:
            plain = LazyGreedy(space.afresh())
        orbits = orbits_of(space, find_symmetries(space.task, space.budget, SYMMETRY_WORK))
        bold = LazyGreedy(space, GRADES, is_bold=True, orbits=orbits)
        members = {"bold": bold, "lazy": plain, "width": Width(space.afresh())}
        turns = dict.fromkeys(members, 0)
        while True:
            name = min(turns, key=turns.__getitem__)
            advances = members[name].advances
            yield name, members[name]
            turns[name] += 1 if members[name].advances == advances else -TURNS_FOR_ADVANCING

    def _head_start(self, plain: Search, turns: int) -> Iterator[tuple[str, Search]]:
        """On a map, estimating one state costs as much as searching all, so blind search tries."""
        space, steps = self.space, len(self.space.task.steps)
        may_be_map = space.packed.layout.width == 1 and steps >= MIN_MAP_STEPS
        blind = blind_search(space.afresh()) if may_be_map else None
        most_states = min(2 * steps, space.budget.stored_limit - TURN // WORK_PER_STATE)
        for turn in range(1, turns + 1):
            yield "lazy", plain
            is_due = turn % TURNS_FOR_EACH_BLIND == 0
            if blind and is_due and blind.space.registry.count < most_states:
                yield "astar with blind", blind
