import copy
import pickle
import random
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.utils.env_match import check_environments_match

import planner
import rl
from random_tasks import mixed_tasks
from rl.environment import batch, encoding
from samples import DOMAINS, MONKEY, case, files_of, read, tower

ID = "rl.environment:Planning-v0"
LAKE = DOMAINS / "frozen-lake.strips"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "files",
    [
        MONKEY,
        LAKE,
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
    monkeypatch.setattr(batch, "MAX_KEPT", most_kept)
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


def pickled(env):
    return pickle.loads(pickle.dumps(env))


@pytest.mark.parametrize("copied", [copy.deepcopy, pickled])
def test_a_copy_goes_on_by_itself(copied):
    task = read(TOSSES)
    for env, action in ((rl.PlanningEnv(task), 0), (rl.PlanningVectorEnv(task, 2), [0, 0])):
        env.render_mode = "ansi"
        env.reset(seed=1)
        luck(env, action)
        twin = copied(env)
        assert twin.render() == env.render()
        assert luck(twin, action) == luck(env, action) != luck(twin, action)


@pytest.mark.parametrize("copied", [copy.deepcopy, pickled])
@pytest.mark.parametrize(
    ("task", "settings"),
    [
        (LAKE, {}),
        (DOMAINS / "umbrella.strips", {"hide": "weather", "reward": "goal"}),
        (files_of("pddl/derived-recursive"), {"dead_end_penalty": 7}),
        (read(tower(3)), {"features": Path(__file__).with_name("blocks-format-1.npz")}),
    ],
)
def test_a_copy_has_the_same_settings_and_later_episodes(copied, task, settings):
    settings = {"task": task, "max_episode_steps": 4, **settings}
    for env in (gymnasium.make(ID, **settings), gymnasium.make_vec(ID, 3, **settings)):
        env.action_space.seed(0)
        env.reset(seed=0)
        for step in range(24):
            if step % 5 == 0:
                twin = copied(env)
                assert twin.observation_space == env.observation_space
            action = env.action_space.sample()
            assert np.array_equal(twin.action_space.sample(), action)
            result = env.step(action)
            assert data_equivalence(twin.step(action), result, exact=True)
            if np.all(result[2] | result[3]):
                assert data_equivalence(twin.reset(), env.reset(), exact=True)


def test_each_episode_may_have_its_own_seed():
    envs, one = rl.PlanningVectorEnv(read(TOSSES), 3), rl.PlanningEnv(read(TOSSES))
    envs.reset(seed=[5, None, 8])
    together = luck(envs, [0] * 3)
    for place, seed in ((0, 5), (2, 8)):
        one.reset(seed=seed)
        assert luck(one, 0) == [step[place] for step in together]
    with pytest.raises(planner.SettingError, match="one seed or 3"):
        envs.reset(seed=[1, 2])


def test_a_new_generator_decides_the_outcomes():
    task = read(TOSSES)
    for env, action in ((rl.PlanningEnv(task), 0), (rl.PlanningVectorEnv(task, 2), [0, 0])):
        found = []
        for seed in (1, 1, 2):
            env.np_random = np.random.default_rng(seed)
            env.reset()
            found.append(luck(env, action))
        env.reset()
        assert found[0] == found[1] != found[2] != luck(env, action)


def test_later_episodes_have_the_chances_too():
    env = rl.PlanningEnv(case("risky-shortcut"), reward="goal")
    env.reset(seed=0)
    wins = []
    for _ in range(2000):
        wins.append(env.step(env.actions.index("(leap a d)"))[1])
        env.reset()
    assert np.mean(wins) == pytest.approx(0.6, abs=0.045)
    assert np.mean(np.multiply(wins[1:], wins[:-1])) == pytest.approx(0.36, abs=0.045)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_seeds_partial_resets_and_time_limits_are_gymnasiums(mode):
    settings = {"task": planner.load(LAKE), "max_episode_steps": 5, "dead_end_penalty": 9}
    ours = gymnasium.make_vec(ID, 3, **settings)
    theirs = gymnasium.make_vec(ID, 3, mode, **settings)
    assert ours.action_space == theirs.action_space
    assert ours.observation_space == theirs.observation_space
    assert data_equivalence(ours.reset(seed=7), theirs.reset(seed=7), exact=True)
    chance, both = np.random.default_rng(0), 0
    for step in range(300):
        if step % 11 == 10:
            mask = np.array([[1, 0, 0], [0, 1, 1], [1, 1, 1]], dtype=bool)[step % 3]
            seed = [None, step, [None, step, 3], None][step % 4]
            found, wanted = (
                e.reset(seed=seed, options={"reset_mask": mask}) for e in (ours, theirs)
            )
            assert np.array_equal(found[0], wanted[0])
            assert np.array_equal(found[1]["_action_mask"], wanted[1]["_action_mask"])
            assert np.array_equal(found[1]["action_mask"][mask], wanted[1]["action_mask"][mask])
        actions = (chance.random(ours.action_masks().shape) + ours.action_masks()).argmax(1)
        found, wanted = ours.step(actions), theirs.step(actions)
        assert data_equivalence(found[:4], wanted[:4], exact=True)
        assert all(data_equivalence(found[4][key], each) for key, each in wanted[4].items())
        both += (found[2] & found[3]).sum()
    theirs.close()
    assert both > 0


@pytest.mark.parametrize(
    "options",
    [
        {"start": 1},
        {"reset_mask": np.array([True, False]), "start": 1},
        {"reset_mask": [True, False]},
        {"reset_mask": np.array([1, 0])},
        {"reset_mask": np.array([True])},
        {"reset_mask": np.array([False, False])},
    ],
)
def test_bad_options_are_refused(options):
    for env in (rl.PlanningEnv(MONKEY), rl.PlanningVectorEnv(MONKEY, 2)):
        with pytest.raises(planner.SettingError, match=list(options)[-1]):
            env.reset(options=options)


def test_sampling_with_the_mask():
    env = gymnasium.make(ID, task=LAKE, reward="goal")
    env.action_space.seed(0)
    (_, info), terminated = env.reset(seed=0), False
    plain = gymnasium.spaces.Discrete(env.action_space.n, seed=0)
    while not terminated:
        action = env.action_space.sample(mask=info["action_mask"])
        assert action == plain.sample(mask=info["action_mask"])
        assert env.unwrapped.action_masks()[action]
        *_, terminated, _, info = env.step(action)
    assert env.action_space.sample(mask=info["action_mask"]) == 0
    assert env.action_space.sample(mask=env.unwrapped.action_masks()) == 0
    assert env.unwrapped.action_masks().dtype == bool


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
@pytest.mark.parametrize("form", [np.asarray, tuple])
def test_sampling_a_batch_with_the_mask(mode, form):
    envs = gymnasium.make_vec(ID, 3, mode, task=LAKE, reward="goal")
    envs.action_space.seed(0)
    (_, info), terminated, endings = envs.reset(seed=0), np.zeros(3, dtype=bool), 0
    for _ in range(40):
        actions = envs.action_space.sample(mask=form(info["action_mask"]))
        assert np.array_equal(info["action_mask"][range(3), actions], ~terminated)
        *_, terminated, _, info = envs.step(actions)
        endings += terminated.sum()
    assert endings > 0


def episode_length(env, action):
    env.reset(seed=0)
    return next((step for step in range(1, 5002) if env.step(action)[3]), None)


@pytest.mark.parametrize(
    ("limits", "length"),
    [
        ({}, 1000),
        ({"max_episode_steps": 5000}, 5000),
        ({"max_episode_steps": 7}, 7),
        ({"max_episode_steps": -1}, None),
        ({"max_steps": 7}, 7),
        ({"max_steps": 9, "max_episode_steps": 7}, 7),
        ({"max_steps": 7, "max_episode_steps": 9}, 7),
    ],
)
def test_time_limits(limits, length):
    for make, action in ((gymnasium.make, 0), (gymnasium.make_vec, [0])):
        env = make(ID, task=read(TOSSES), **limits)
        assert episode_length(env, action) == length
    assert episode_length(gymnasium.make_vec(env.spec), [0]) == length


def test_a_long_max_steps_is_never_cut_short():
    task = read(TOSSES)
    assert episode_length(rl.PlanningEnv(task, max_steps=1200), 0) == 1200
    assert episode_length(gymnasium.make_vec(ID, task=task, max_steps=1200), [0]) == 1200
    with pytest.raises(planner.SettingError, match="max_episode_steps=1200"):
        gymnasium.make(ID, task=task, max_steps=1200)


def test_no_limit_on_steps_is_never_cut_short():
    task = read(TOSSES)
    assert episode_length(gymnasium.make_vec(ID, task=task, max_steps=None), [0]) is None
    with pytest.raises(planner.SettingError, match="max_episode_steps=-1"):
        gymnasium.make(ID, task=task, max_steps=None)


@pytest.mark.parametrize("kind", [rl.PlanningEnv, rl.PlanningVectorEnv])
def test_an_environment_takes_one_task(kind):
    task = read(TOSSES)
    for wrong in ([task, task], [MONKEY, task], [], None, 3):
        with pytest.raises(planner.SettingError, match="takes one task"):
            kind(wrong)


def test_the_shared_mdp_stays_small(monkeypatch):
    monkeypatch.setattr(batch, "MAX_KEPT", 50)
    envs = rl.PlanningVectorEnv(read(tower(6)), 2)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    seen = set()
    for _ in range(500):
        observations = envs.step(envs.action_space.sample(mask=envs.action_masks()))[0]
        seen.update(map(bytes, observations))
        assert envs._batch.mdp.state_count <= 50
    assert len(seen) > 100


def test_gymnasium_collects_the_frames():
    env = gymnasium.make(ID, task=MONKEY, render_mode="ansi_list")
    env.reset()
    env.step(1)
    assert ["at(monkey,c)" in frame for frame in env.render()] == [False, True]


def shuffled(task, seed):
    def mixed(items):
        return random.Random(seed).sample(list(items), len(items))

    return replace(
        task,
        objects=dict(mixed(task.objects.items())),
        initial=dict(mixed(task.initial.items())),
        goal=task.goal._replace(parts=tuple(mixed(task.goal.parts))),
    )


@pytest.mark.parametrize(
    ("name", "hide"),
    [
        ("blocks.strips", ()),
        ("blocks.strips", "on"),
        ("frozen-lake.strips", ()),
        ("frozen-lake.strips", "at"),
        ("briefcase.pddl", ()),
        ("power.pddl", ()),
    ],
)
def test_the_order_in_the_files_changes_nothing(name, hide):
    task = planner.load(DOMAINS / name)
    for seed in range(2):
        one, other = (rl.PlanningEnv(each, hide=hide) for each in (task, shuffled(task, seed)))
        assert (one.facts, one.actions) == (other.facts, other.actions)
        check_environments_match(one, other, num_steps=60, seed=seed)


ROADS = "Initial Situation: {}\nGoal: {}\nGO to ?y IF at(?x) road(?x,?y) ADD at(?y) DELETE at(?x)"


def test_another_start_and_goal_have_the_same_order():
    one, other = (
        rl.PlanningEnv(read(ROADS.format(*problem)))
        for problem in (
            ("at(c) road(c,b) road(b,a) road(a,c)", "at(a)"),
            ("sign(aa) at(b) road(b,a) road(a,c) road(c,b)", "at(c)"),
        )
    )
    assert one.facts == other.facts == ["at(a)", "at(b)", "at(c)"]
    assert one.actions == other.actions == sorted(one.actions)
    assert (one.observation_space, one.action_space) == (
        other.observation_space,
        other.action_space,
    )


def test_spaces_that_mean_different_things_are_not_equal():
    tasks = [
        read(ROADS.format(start, "at(a)"))
        for start in (
            "at(b) road(a,b) road(b,c) road(c,a)",
            "at(b) road(b,a) road(c,b) road(a,c)",
            "at(b) road(a,b) road(b,d) road(d,a)",
        )
    ]
    for kind in (rl.PlanningEnv, rl.PlanningVectorEnv):
        one, backwards, renamed = map(kind, tasks)
        assert one.observation_space == backwards.observation_space != renamed.observation_space
        assert backwards.action_space != one.action_space != renamed.action_space
    assert one.single_action_space == gymnasium.spaces.Discrete(3)
    assert gymnasium.spaces.MultiBinary(3) == one.single_observation_space
    with pytest.raises(RuntimeError, match="action space"):
        gymnasium.vector.SyncVectorEnv([partial(rl.PlanningEnv, task) for task in tasks[:2]])


def test_quitting_earns_less_than_a_long_plan():
    discs = [f"d{number}" for number in range(1, 10)]
    pegs = ["left", "middle", "right"]
    stack = " ".join(f"on({upper},{lower})" for upper, lower in pairwise(discs))
    fits = " ".join(f"fits({a},{b})" for at, a in enumerate(discs) for b in discs[at + 1 :] + pegs)
    task = read(f"""
Initial Situation: playing {stack} on(d9,left) clear(d1) clear(middle) clear(right) {fits}
Goal: {stack} on(d9,right)
MOVE ?disc from ?from to ?to
  IF playing on(?disc,?from) clear(?disc) clear(?to) fits(?disc,?to)
  ADD on(?disc,?to) clear(?from) DELETE on(?disc,?from) clear(?to)
QUIT IF playing DELETE playing""")
    env = rl.PlanningEnv(task)
    env.reset()
    assert env.step(env.actions.index("(quit)"))[1:3] == (-1 - 2 * (2**9 - 1), True)
    assert env.dead_end_penalty == 2 * (2**9 - 1)


def test_the_penalty_is_worked_out_once_and_only_when_needed(monkeypatch):
    calls, five = [], SimpleNamespace(amount=5.0)
    monkeypatch.setattr(encoding, "AgentPenalty", lambda *given: calls.append(given) or five)
    env = rl.PlanningEnv(MONKEY)
    env.reset()
    env.step(0)
    assert rl.PlanningEnv(MONKEY, reward="goal").dead_end_penalty == 0
    assert (rl.PlanningEnv(MONKEY, dead_end_penalty=3).dead_end_penalty, calls) == (3, [])
    assert (env.dead_end_penalty, pickled(env).dead_end_penalty, len(calls)) == (5, 5, 1)


def test_the_spaces_work_inside_gymnasiums_others():
    makers = [partial(rl.PlanningEnv, MONKEY)] * 2
    start = makers[0]().reset()[0].tolist()
    envs = gymnasium.vector.SyncVectorEnv(makers, observation_mode="different")
    assert envs.reset()[0].tolist() == [start, start]
    nested = gymnasium.spaces.Dict({"facts": rl.PlanningVectorEnv(MONKEY, 2).observation_space})
    rows = gymnasium.vector.utils.iterate(nested, {"facts": envs.reset()[0]})
    assert [row["facts"].tolist() for row in rows] == [start, start]
