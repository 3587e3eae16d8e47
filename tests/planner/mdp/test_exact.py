import pytest

import planner
import rl
from samples import MONKEY, case, corridor, read


def test_the_monkeys_mdp():
    exact = rl.solve_exactly(planner.load(MONKEY))
    assert (exact.states, exact.dead_ends, exact.cost, exact.success_rate) == (13, 2, 4, 1)
    assert exact.start_value == -4


def test_the_slide_has_more_states_since_the_monkey_walks_on_air():
    assert rl.solve_exactly(planner.load(case("slide-laid-out"))).states == 21


def test_the_textbook_reward_comes_with_the_fourth_step():
    exact = rl.solve_exactly(planner.load(MONKEY), reward="goal", gamma=0.9)
    assert exact.start_value == pytest.approx(0.729)


def test_a_trap_with_moves_is_a_dead_end():
    exact = rl.solve_exactly(read(corridor(2, "road(0,cave) road(cave,pit) road(pit,cave)")))
    assert (exact.states, exact.dead_ends) == (5, 2)


def test_steps_that_cannot_help_are_still_actions():
    text = corridor(1) + "SING IF !sung ADD sung"
    assert rl.solve_exactly(read(text)).states == 4


def test_the_state_limit():
    assert rl.solve_exactly(planner.load(MONKEY), state_limit=13).states == 13
    with pytest.raises(planner.LimitReached, match="limit of 12"):
        rl.solve_exactly(planner.load(MONKEY), state_limit=12)
