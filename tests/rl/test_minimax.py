import math

import pytest

import planner
import rl
from commands import plan
from planner.mdp.bridge import MDP
from planner.mdp.solvers.alpha_beta import AlphaBeta
from random_mdps import random_mdp
from rl.agents import minimax
from samples import DOMAINS, ENDLESS, MONKEY, corridor, pack, read

TASKS = range(40)


class PlainMinimax:
    """On the generator's own tables, without pruning or memory."""

    def __init__(self, source):
        self.source, self.nodes = source, 0

    def outcomes(self, state, action):
        return [to for chance, to in self.source._moves(state, action) if chance]

    def value(self, state, depth):
        self.nodes += 1
        if state == self.source.goal:
            return 0
        worsts = [
            cost + max(self.value(to, depth - 1) for to in self.outcomes(state, action))
            for action, (cost, _) in enumerate(self.source.actions[state] if depth else [])
        ]
        return min(worsts, default=math.inf)

    def of_policy(self, policy, state, path=()):
        if state == self.source.goal or state in path:
            return 0 if state == self.source.goal else math.inf
        later = (
            self.of_policy(policy, to, (*path, state)) for to in self.outcomes(state, policy[state])
        )
        return self.source.actions[state][policy[state]][0] + max(later)


def test_alpha_beta_gives_plain_minimaxs_value_from_no_more_nodes():
    pruned = whole = finite = 0
    for number in TASKS:
        packed = pack(read(random_mdp(number).text))
        if packed.task.impossible_goals:
            continue
        for depth in range(1, 6):
            plain, search = (
                PlainMinimax(random_mdp(number)),
                AlphaBeta(MDP(packed, planner.Budget())),
            )
            value, found = plain.value(0, depth), search.deepen(depth)
            assert (math.inf if found < 0 else packed.task.true_cost(found)) == value
            assert search.nodes <= plain.nodes
            pruned, whole, finite = (
                pruned + search.nodes,
                whole + plain.nodes,
                finite + (found >= 0),
            )
    assert (pruned < whole / 4, finite > 30) == (True, True)


@pytest.mark.parametrize("depths", [minimax.DEPTHS, [1]], ids=["searched", "enumerated"])
def test_the_guarantee_is_the_best_and_the_policy_keeps_it(depths, monkeypatch):
    monkeypatch.setattr(minimax, "DEPTHS", depths)
    for number in TASKS:
        source = random_mdp(number)
        plain = PlainMinimax(source)
        best = plain.value(0, source.goal)  # no policy that is sure to arrive repeats a state
        run = rl.learn(read(source.text), agent="minimax")
        if best == math.inf:
            assert (run.guarantee.is_possible, run.status) == (False, "limit")
        else:
            assert (run.guarantee.cost, run.guarantee.is_least, run.success_rate) == (best, True, 1)
            assert plain.of_policy(source.policy_of(run.policy), 0) == best


def test_the_report_says_whether_success_can_be_guaranteed():
    options = ["--agents", "minimax", "--seeds", 1]
    # Five drives, and a change of tyre after each but the last.
    assert "at a cost of at most 9" in plan("compare", DOMAINS / "tyres.strips", *options).out
    # The box is pushed sooner or later, but could stick for ever.
    sticky = DOMAINS / "slippery-monkey.strips"
    assert "cannot be guaranteed" in plan("compare", sticky, *options).out
    result = plan("learn", sticky, "--agent", "minimax", "--json")
    assert (result.code, result.json["guarantee"]["is_possible"]) == (4, False)


def test_without_chance_it_finds_a_cheapest_plan_of_any_length():
    for task, cost in ((planner.load(MONKEY), 4), (read(corridor(5)), 5)):
        run = rl.learn(task, agent="minimax")
        assert (run.cost, run.optimal, len(run.plan)) == (cost, True, cost)


def test_a_limit_is_never_taken_for_an_answer(monkeypatch):
    monkeypatch.setattr(minimax, "DEPTHS", [1, 2])
    run = rl.learn(read(ENDLESS), agent="minimax", state_limit=100)
    assert (run.guarantee, run.evaluation, "limit of 100" in run.ended_because) == (
        None,
        None,
        True,
    )
    shortcut = corridor(30, "road(30,31)") + "FLY IF at(0) ADD at(30) DELETE at(0) COST 50"
    found = rl.learn(read(shortcut), agent="minimax", state_limit=10).guarantee
    assert (found.cost, found.is_least) == (50, False)
