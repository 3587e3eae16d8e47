"""Any plan, quickly: three greedy searches that fail in different places take turns."""

from collections.abc import Iterator

from planner.search.astar import blind_search
from planner.search.lazy_greedy import LazyGreedy
from planner.search.portfolio import TURN, Portfolio
from planner.search.search import Search
from planner.search.shortening import shortened
from planner.search.width import Width
lazy from planner.search.symmetries import find_symmetries, orbits_of

# In units of work, of which a million take about a millisecond.
HEAD_START = 15_000_000  # for plain lazy search alone, whose plans are the cheapest
HEAD_START_PER_OPERATOR = 3000  # added, since estimates take longer in a large task
MAX_MUTEX_WORK = 500_000_000  # past this, pruning by mutexes delays the search too long
SYMMETRY_WORK = 40_000_000  # at most, since many tasks have no symmetry to find
MIN_SHORTENING, MAX_SHORTENING = 4_000_000, 25_000_000  # so that the plan is not held up
WORK_PER_STATE = 20  # at least, which bounds the states that blind search stores in a turn

MIN_MAP_STEPS = 5000  # with fewer steps, estimates are cheap and blind search is not tried
TURNS_FOR_EACH_BLIND = 4  # blind search rarely wins, so it gets one turn in five
TURNS_FOR_ADVANCING = 4  # extra turns for a member that finds a new lowest estimate
COST_LEVELS = 3  # few, so that FF prefers cheap steps but still mostly counts steps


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
        plain = LazyGreedy(self.space, COST_LEVELS)
        head_start = HEAD_START + HEAD_START_PER_OPERATOR * len(self.space.task.steps)
        yield from self._head_start(plain, head_start // TURN)

        space = self.pruned_space(MAX_MUTEX_WORK)
        if space.task is not self.space.task or not space.task.has_equal_costs:
            plain = LazyGreedy(space.afresh())
        orbits = orbits_of(space, find_symmetries(space.task, space.budget, SYMMETRY_WORK))
        bold = LazyGreedy(space, COST_LEVELS, is_bold=True, orbits=orbits)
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
        max_states = min(2 * steps, space.budget.stored_limit - TURN // WORK_PER_STATE)
        for turn in range(1, turns + 1):
            yield "lazy", plain
            is_due = turn % TURNS_FOR_EACH_BLIND == 0
            if blind and is_due and blind.space.registry.count < max_states:
                yield "astar with blind", blind
