import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import planner
import rl
from random_tasks import mixed_tasks
from rl import walkers
from samples import DOMAINS, MONKEY, case, files_of, read, tower

ID = "rl.environment:Planning-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "files",
    [
        MONKEY,
        DOMAINS / "frozen-lake.strips",
        files_of("pddl/derived-recursive"),
        case("goal-already-true"),
    ],
)
def test_gymnasiums_checker(files):
    check_env(gymnasium.make(ID, task=files, render_mode="ansi").unwrapped)


@pytest.mark.parametrize(("maker", "number"), mixed_tasks(25))
def test_a_walk_matches_brute_force(maker, number):
    truth = maker(number)
    task = read(truth.text)
    env, chance = rl.PlanningEnv(task, dead_end_penalty=99), np.random.default_rng(number)
    observation, _ = env.reset()
    state = truth.initial
    while not truth.is_goal(state) and truth.edges[state] and chance.random() < 0.95:
        true = {planner.language.model.fact_text(fact, task.language) for fact in state}
        assert list(observation) == ([fact in true for fact in env.facts] or [0])
        edges = {code: (cost, successor) for code, cost, successor in truth.edges[state]}
        assert list(env.action_masks()) == [code in edges for code in env.actions]
        action = chance.choice(np.flatnonzero(env.action_masks()))
        cost, state = edges[env.actions[action]]
        observation, reward, terminated, _, info = env.step(action)
        is_stuck = not truth.is_goal(state) and not truth.edges[state]
        assert (terminated, info["is_success"]) == (
            is_stuck or truth.is_goal(state),
            truth.is_goal(state),
        )
        assert not cost or reward == -cost - 99 * is_stuck


def test_an_action_that_does_not_apply_costs_a_step():
    env = rl.PlanningEnv(MONKEY, max_steps=2, render_mode="ansi")
    start, _ = env.reset()
    steps = [env.step(env.actions.index("(climb b)")) for _ in range(2)]
    assert [step[1:4] for step in steps] == [(-1, False, False), (-1, False, True)]
    assert np.array_equal(steps[1][0], start)
    assert "at(monkey,a)" in env.render()
    assert "GO monkey from location a to location c" in env.render()
    with pytest.raises(ValueError, match="no action"):
        env.step(len(env.actions))


def test_outcomes_have_their_chances():
    env = gymnasium.make_vec(ID, num_envs=2000, task=case("risky-shortcut"), reward="goal")
    assert isinstance(env, rl.PlanningVectorEnv)
    leaps = np.full(2000, env.actions.index("(leap a d)"))
    results = []
    for seed in (1, 1, 2):
        env.reset(seed=seed)
        _, rewards, terminated, _, _ = env.step(leaps)
        assert (terminated.all(), rewards.mean()) == (True, pytest.approx(0.6, abs=0.045))
        results.append(rewards.tolist())
    assert results[0] == results[1] != results[2]


@pytest.mark.parametrize("most_kept", [1, 10**6])
def test_the_vector_version_is_gymnasiums_of_single_ones(monkeypatch, most_kept):
    monkeypatch.setattr(walkers, "MOST_KEPT_STATES", most_kept)
    task = read(tower(3))
    ours = rl.PlanningVectorEnv(task, 3, max_steps=15)
    theirs = gymnasium.vector.SyncVectorEnv([lambda: rl.PlanningEnv(task, max_steps=15)] * 3)
    assert np.array_equal(ours.reset(seed=0)[0], theirs.reset(seed=0)[0])
    chance, arrivals = np.random.default_rng(0), 0
    for _ in range(1500):
        actions = (chance.random(ours.action_masks().shape) + 0.9 * ours.action_masks()).argmax(1)
        found, wanted = ours.step(actions), theirs.step(actions)
        assert all(map(np.array_equal, found[:4], wanted[:4], strict=True))
        assert np.array_equal(found[4]["action_mask"], wanted[4]["action_mask"])
        arrivals += found[2].sum()
    assert arrivals > 0


TOSSES = """Initial Situation:\nGoal: heads tails
TOSS IF DELETE heads tails OUTCOME 0.5 ADD heads OUTCOME 0.5 ADD tails"""


def luck(env, action):
    return [env.step(action)[0].tolist() for _ in range(20)]


def test_a_copy_goes_on_by_itself():
    task = read(TOSSES)
    for env, action in ((rl.PlanningEnv(task), 0), (rl.PlanningVectorEnv(task, 2), [0, 0])):
        env.render_mode = "ansi"
        env.reset(seed=1)
        luck(env, action)
        twin = copy.deepcopy(env)
        assert twin.render() == env.render()
        assert luck(twin, action) == luck(env, action) != luck(twin, action)


def test_each_episode_may_have_its_own_seed():
    envs, one = rl.PlanningVectorEnv(read(TOSSES), 3), rl.PlanningEnv(read(TOSSES))
    envs.reset(seed=[5, None, 8])
    together = luck(envs, [0] * 3)
    for place, seed in ((0, 5), (2, 8)):
        one.reset(seed=seed)
        assert luck(one, 0) == [step[place] for step in together]
    with pytest.raises(planner.SettingError, match="one seed or 3"):
        envs.reset(seed=[1, 2])
