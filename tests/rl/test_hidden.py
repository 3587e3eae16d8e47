import contextlib
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import planner
import rl
from commands import plan
from doors import DOORS
from planner.mdp.bridge import MDP
from planner.mdp.policies.linear import eliminated
from rl.pomdp.belief_tracker import BeliefTracker
from rl.simulation import hiding
from rl.simulation.hidden_world import HiddenWorld
from samples import DOMAINS, MONKEY, codes, read

CORRIDOR, UMBRELLA = DOMAINS / "corridor.strips", DOMAINS / "umbrella.strips"
PDDL_CORRIDOR = """(define (domain corridor) (:constants c1 c2 c3 c4) (:predicates (at ?c))
  (:action right :effect (and (when (at c1) (and (at c2) (not (at c1))))
    (when (at c2) (and (at c1) (not (at c2)))) (when (at c3) (and (at c4) (not (at c3))))))
  (:action left :effect (and (when (at c2) (and (at c3) (not (at c2))))
    (when (at c3) (and (at c2) (not (at c3)))))))
  (define (problem p) (:domain corridor) (:init (at c1)) (:goal (at c4)))"""
FORK = "Initial Situation: at(a) road(a,b) road(a,c)\nGoal: at(c)\n"
AMBIGUOUS = FORK + "GO on\n IF at(?x) road(?x,?y) ADD at(?y) DELETE at(?x)"
corridors = pytest.mark.parametrize("text", [CORRIDOR.read_text(), PDDL_CORRIDOR], ids=["s", "p"])


def corridor_steps(right):
    """Sutton and Barto's example 13.1, solved by hand."""
    return 2 * (2 - right) / (right * (1 - right))


def chance_of_right(run):
    return next(row.chance for row in run.policy if row.step.code == "(right)")


@corridors
def test_reinforce_learns_the_random_policy(text):
    steps, slack = (4_000_000, 0.02) if planner.COMPILED else (100_000, 0.05)
    run = rl.learn(read(text), agent="reinforce", hide="at", steps=steps)
    assert chance_of_right(run) == pytest.approx(2 - 2**0.5, abs=slack)
    assert run.cost == pytest.approx(corridor_steps(chance_of_right(run)))
    assert run.cost == pytest.approx(11.66, abs=0.1)


@corridors
@pytest.mark.parametrize("agent", ["q-learning", "sarsa", "monte-carlo", "dyna-q"])
def test_a_table_is_stuck_with_its_epsilon(text, agent):
    run = rl.learn(read(text), agent=agent, hide="at", steps=2000)
    assert round(run.cost, 1) == {"(right)": 44.2, "(left)": 82.1}[run.policy[0].step.code]
    assert (run.without_exploring.cost, run.optimal, run.steps) == (None, False, 2000)


@corridors
def test_belief_needs_three_steps(text):
    run = rl.learn(read(text), agent="belief", hide="at")
    assert (run.success_rate, run.cost, run.given) == (1, 3, "model, visible facts")
    assert [code.split()[0].strip("()") for code in codes(run)] == ["right", "left", "right"]


def test_a_random_walk_pays_for_idle_actions_exactly_and_in_rollouts():
    task, settings = planner.load(CORRIDOR), {"agent": "random", "hide": "at", "steps": 1}
    exact, sampled = rl.learn(task, **settings), rl.learn(task, state_limit=2, **settings)
    assert (exact.cost, exact.evaluation) == (corridor_steps(0.5), "exact")
    assert (sampled.cost, sampled.evaluation) == (pytest.approx(12, abs=1), "rollouts")
    assert "limit of 2" in sampled.aliasing_limit


def test_a_table_has_a_row_for_each_observation():
    run = rl.learn(planner.load(CORRIDOR), hide="at", walks=["left, right, left, right"], alpha=1)
    rows = [(row.state, row.is_goal, {str(s): q for s, q in row.values}) for row in run.q_table]
    assert rows == [((), False, {"RIGHT": -1, "LEFT": -2}), ((), True, {})]


def filter_of(task, hide, particles=1000, seed=0):
    budget = planner.Budget()
    packed, observation_model = hiding.ground_with_hidden(task, [hide], budget)
    return BeliefTracker(HiddenWorld(MDP(packed, budget), observation_model), particles, seed)


def after(beliefs, belief, action, seen, exact=None):
    """`exact` is a belief under which what is seen is possible, if it may not be under `belief`."""
    world = beliefs.world
    action = [str(step) for step in world.observation_model.actions].index(action)
    possible = beliefs.observations(exact or belief, action)
    named = {world.facts(each): each for each in possible}
    return beliefs.update(belief, action, named[seen])


def test_an_umbrella_moves_the_belief_in_rain_to_a_third():
    beliefs = filter_of(planner.load(UMBRELLA), "weather")
    for seen, rain in ((("at-home", "umbrella"), 1 / 3), (("at-home",), 0.16 / 0.88)):
        found = beliefs.hidden_facts(after(beliefs, beliefs.start, "WAKE", seen))
        assert found == pytest.approx({"weather(rain)": rain, "weather(dry)": 1 - rain})


def test_belief_takes_the_taxi_only_after_an_umbrella():
    run = rl.learn(planner.load(UMBRELLA), agent="belief", hide="weather")
    assert run.cost == pytest.approx(1 + 0.12 * 5 + 0.72 * 1 + 0.16 * (10 + 5))


SIZE = 90
# A drift round a ring. A beep is heard with chance 0.8 in every third cell, and 0.2 in the others.
RING = (
    "Initial Situation: at(0) "
    + " ".join(f"next({n},{(n + 1) % SIZE},{(n + 7) % SIZE})" for n in range(SIZE))
    + "".join(f" loud({n})" for n in range(0, SIZE, 3))
    + """\nGoal: !at(0) at(1) at(2)
DRIFT\n IF at(x) next(x,y,z) DELETE at(x) beep
 OUTCOME 0.3 ADD at(x) OUTCOME 0.4 ADD at(y) OUTCOME 0.3 ADD at(z)
LISTEN\n IF at(x) loud(x) DELETE beep OUTCOME 0.8 ADD beep
LISTEN\n IF at(x) !loud(x) DELETE beep OUTCOME 0.2 ADD beep"""
)


def ring_belief(particles, seed, beeps):
    beliefs = filter_of(read(RING), "at", particles, seed)
    belief = beliefs.start
    for beep in beeps:
        belief = after(beliefs, belief, "DRIFT", ())
        belief = after(beliefs, belief, "LISTEN", ("beep",) * beep)
    found = beliefs.hidden_facts(belief)
    return np.array([found.get(f"at({n})", 0) for n in range(SIZE)]), belief.is_exact


def test_the_particle_filter_converges_to_the_exact_one():
    chance = random.Random(0)
    beeps = [chance.random() < 0.4 for _ in range(14)]
    truth = np.eye(SIZE)[0]
    for beep in beeps:
        truth = 0.3 * truth + 0.4 * np.roll(truth, 1) + 0.3 * np.roll(truth, 7)
        heard = np.where(np.arange(SIZE) % 3, 0.2, 0.8)
        truth *= heard if beep else 1 - heard
        truth /= truth.sum()
    exact, is_exact = ring_belief(SIZE, 0, beeps)
    assert (exact, is_exact) == (pytest.approx(truth), True)
    errors = []
    for particles in (4, 16, 60):
        sampled = [ring_belief(particles, seed, beeps) for seed in range(6)]
        assert not any(is_exact for _, is_exact in sampled)
        errors.append(np.mean([abs(found - truth).sum() / 2 for found, _ in sampled]))
    assert errors[0] > errors[1] > errors[2]
    assert errors[2] < 0.1


def test_resampling_keeps_every_fair_coin_fair():
    coins = " ".join(f"next({n},{n + 1})" for n in range(10))
    task = read(
        f"Initial Situation: todo(0) {coins}\nGoal: heads(10)\n"
        "TOSS IF todo(x) next(x,y) DELETE todo(x) ADD todo(y) OUTCOME 0.5 ADD heads(y)"
    )
    stepper = rl.BeliefStepper(task, "heads", particles=128)
    for _ in range(9):
        stepper.take("toss")
    assert list(stepper.belief().values()) == pytest.approx([0.5] * 9, abs=0.15)
    assert not stepper.is_exact


def test_particles_that_miss_the_truth_are_drawn_again():
    task = read(DOORS + "LOOK\n IF at(hall) tiger(x) ADD saw(x)")
    for seed in range(6):
        for side in ("west", "east"):
            beliefs = filter_of(task, "tiger", particles=1, seed=seed)
            whole = BeliefTracker(beliefs.world, 10, 0)
            exact = after(whole, whole.start, "BEGIN", ("at(hall)",))
            belief = after(beliefs, beliefs.start, "BEGIN", ("at(hall)",))
            assert len(belief.states) == 1
            belief = after(beliefs, belief, "LOOK", ("at(hall)", f"saw({side})"), exact)
            assert beliefs.hidden_facts(belief) == {f"tiger({side})": 1}


def test_an_idle_action_is_paid_for_but_is_no_step_of_a_plan():
    task = read(
        "Initial Situation: fresh\nGoal: out\n"
        "BEGIN IF fresh DELETE fresh OUTCOME 0.6 ADD key(red) OUTCOME 0.4 ADD key(blue)\n"
        "TRY red\n IF key(red) ADD out COST 10\nTRY blue\n IF key(blue) ADD out COST 1"
    )
    run = rl.learn(task, agent="belief", hide="key")
    assert (run.cost, codes(run)) == (1 + 1 + 0.6 * 10, ["(begin)", "(try-red)"])


def test_the_report_shows_two_states_that_look_alike(tmp_path):
    options = ["--hide", "AT", "--seeds", 2, "--steps", 20]
    found = plan("compare", CORRIDOR, *options, "--json", "--report", tmp_path / "r.html").json
    assert found["aliasing"] == {
        **{"states": 3, "observations": 1, "aliased": 3, "observation": []},
        "is_ever_in_doubt": False,
        "conflict": [
            {"state": ["at(1)"], "best": ["(right)"]},
            {"state": ["at(2)"], "best": ["(left)"]},
        ],
    }
    given = {agent["name"]: agent["given"] for agent in found["agents"]}
    assert given["reinforce"] == given["sarsa"] == "visible facts, no mask"
    assert "belief" in given
    assert [run["seed"] for run in found["agents"][-1]["runs"]] == [0, 1]
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("3 of the 3 states", "{at(2)} needs LEFT", "no mask"))


def test_aliasing_may_be_harmless():
    task = read("Initial Situation: cold\nGoal: done\nTRY IF DELETE cold OUTCOME 0.5 ADD done")
    found = rl.learn(task, hide="cold", steps=10).aliasing
    assert (found.states, found.aliased, found.conflict) == (2, 2, None)


def test_an_action_with_two_meanings_is_refused(tmp_path):
    (tmp_path / "fork.strips").write_text(AMBIGUOUS)
    for command in ("learn", "compare"):
        result = plan(command, tmp_path / "fork.strips", "--hide", "at")
        assert (result.code, "fork.strips:3:1" in result.err) == (2, True)
        assert all(words in result.err for words in ("`GO on`", "(go a b)", "(go a c)"))
    with pytest.raises(planner.InputError, match="could mean both"):
        rl.PlanningEnv(read(AMBIGUOUS), hide="at")


def test_it_is_refused_past_the_states_that_are_checked_beforehand(monkeypatch):
    monkeypatch.setattr(hiding, "MAX_CHECKED_STATES", 1)
    task = read(AMBIGUOUS.replace("at(a)", "at(0) road(0,1) road(1,2) road(2,a)"))
    env = rl.PlanningEnv(task, hide="at")
    env.reset()
    with pytest.raises(planner.InputError, match="could mean both"):
        for _ in range(4):
            env.step(0)
    with pytest.raises(planner.InputError, match="could mean both"):
        rl.learn(task, hide="at", steps=100)


def test_steps_that_do_the_same_may_share_an_action():
    task = read(FORK + "JUMP off\n IF at(?x) road(?x,?y) ADD at(c) DELETE at(?x)")
    assert [rl.learn(task, agent=a, hide="at", steps=9).cost for a in ("belief", "sarsa")] == [1, 1]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--hide", "att"], "Did you mean `at`?"),
        (["--hide", ""], "Choose from at"),
        (["--hide", "at", "--agent", "q-shaped"], "needs the whole state"),
        (["--hide", "at", "--agent", "minimax"], "needs the whole state"),
        (["--agent", "belief", "--q-table"], "no table"),
        (["--agent", "belief", "--walk", "right"], "learns nothing"),
        (["--agent", "reinforce", "--trace"], "no Q-values"),
        (["--particles", "0"], "particles must be"),
    ],
)
def test_bad_options(options, words):
    result = plan("learn", CORRIDOR, *options)
    assert (result.code, words in result.err) == (2, True)


def test_the_environment_shows_neither_hidden_facts_nor_a_mask():
    env = gymnasium.make("rl.environment:Planning-v0", task=UMBRELLA, hide=["weather"]).unwrapped
    check_env(env, skip_render_check=True)
    assert sorted(env.facts) == ["asleep", "at-home", "at-work", "soaked", "umbrella"]
    assert env.actions == ["WAKE", "WALK", "TAXI"]
    seen = []
    for seed in range(400):
        assert env.reset(seed=seed)[1] == {}
        observation, *_, info = env.step(0)
        seen.append((observation[env.facts.index("umbrella")], env.step(1)[1]))
    assert info == {"is_success": False}
    shares = [seen.count(each) / 400 for each in ((1, -10), (0, -10), (1, -1), (0, -1))]
    assert shares == pytest.approx([0.04, 0.16, 0.08, 0.72], abs=0.04)
    with pytest.raises(planner.SettingError, match="no action mask"):
        env.action_masks()


def test_right_is_one_action_wherever_the_agent_stands():
    envs = rl.PlanningVectorEnv(CORRIDOR, 2, hide="at", render_mode="ansi")
    assert (envs.actions, envs.reset(seed=0)[1]) == (["RIGHT", "LEFT"], {})
    assert envs.render()[0] == "\n  0: RIGHT\n  1: LEFT\n"
    for actions in ([0, 1], [1, 1], [0, 1]):
        observations, rewards, terminated, _, _ = envs.step(np.array(actions))
        assert (observations.any(), rewards.tolist()) == (False, [-1, -1])
    assert terminated.tolist() == [True, False]


def test_facts_that_nothing_reads_stay_only_when_something_is_hidden():
    plain, hidden = rl.PlanningEnv(MONKEY), rl.PlanningEnv(MONKEY, hide="height")
    traces = [[fact for fact in env.facts if fact.startswith("go(")] for env in (plain, hidden)]
    assert (traces[0], len(traces[1]) > 0) == ([], True)


def test_reinforce_and_belief_also_work_in_full_sight():
    task = planner.load(DOMAINS / "slippery-monkey.strips")
    assert rl.learn(task, agent="belief").cost == pytest.approx(2 + 1 / 0.8 + 1 / 0.9)
    run = rl.learn(planner.load(CORRIDOR), agent="reinforce", steps=10_000)
    assert (3 < run.cost < 3.1, run.optimal, len(run.plan)) == (True, False, 3)


def test_stepping_shows_the_belief_and_nothing_hidden():
    typed = "walk\nwake @1\nbelief\nwhy walk\nhint\nstate all\nfly\nwalk\n"
    result = plan("step", UMBRELLA, "--hide", "weather", "--json", typed=typed).json
    replies = [each["reply"] for each in result["replies"]]
    assert "nothing that you see changes" in replies[0]
    assert "weather(rain) 0.3333" in replies[1]
    assert [line.split() for line in replies[2].splitlines()] == [
        ["0.6667", "{weather(dry)}"],
        ["0.3333", "{weather(rain)}"],
    ]
    assert ("chance 1" in replies[3], "Try TAXI" in replies[4]) == (True, True)
    assert all(
        "weather" not in line
        for r in replies[5:]
        for line in r.splitlines()
        if "Belief" not in line
    )
    assert (result["belief"], result["cost"], result["refused"]) == ({"weather(rain)": 1}, 12, 1)
    assert result["state"] == ["at-home", "soaked", "umbrella"]


def test_stepping_back_restores_the_belief():
    stepper = rl.BeliefStepper(read(PDDL_CORRIDOR), "at")
    for step in ("(right)", "left", "r1ght", "RIGHT", "left"):
        with contextlib.suppress(planner.InvalidPlan):
            stepper.take(step)
    assert (stepper.is_goal, stepper.cost, stepper.facts()) == (True, 3, [])
    stepper.undo()
    assert (stepper.belief(), stepper.truth(), stepper.cost) == ({"(at c3)": 1}, ["(at c3)"], 2)


def test_a_long_row_of_unlikely_actions_is_valued_exactly():
    # A step forward has chance 1/100, and any other leads back to the start. So arriving takes
    # 100 + 100^2 + ... + 100^12 steps on average.
    places = np.arange(12)
    sources, targets = np.tile(places, 2), np.append(places + 1, 0 * places)
    solve = eliminated(np.arange(13) < 12, sources, targets, np.repeat([0.01, 0.99], 12))
    assert solve(np.ones(13))[0] == pytest.approx(sum(100**n for n in range(1, 13)), rel=1e-12)
    cliff = planner.load(DOMAINS / "cliff.strips")
    for seed in range(3):  # it has no dead end, and exploring tries everything
        run = rl.learn(cliff, hide="at", steps=2000, seed=seed)
        assert (run.success_rate, run.evaluation) == (1, "exact")
