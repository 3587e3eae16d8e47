"""The discrete Bayes filter (Thrun, Burgard and Fox 2005, section 4.1).

A belief b gives each state its chance of being the true one. After action a and observation o:

    predict:    p(s') = the sum over s of P(s' | s, a) * b(s)
    update:     w(s') = P(o | s') * p(s')
    normalise:  b(s') = w(s') / the sum of all w

A belief comes in as its states and their chances. A state that is left out has chance 0.
"""

from array import array

from rl.simulation.hidden_world import HiddenWorld

MIN_CHANCE = 1e-300  # what is possible must never be rounded to 0


def posterior(
    world: HiddenWorld, states: array[int], chances: array[float], action: int, observation: int
) -> dict[int, float]:
    """The next belief. It is empty if the observation is impossible."""
    predicted = predict(world, states, chances, action)
    weights = update(world, predicted, observation)
    return normalise(weights)


def predict(
    world: HiddenWorld, states: array[int], chances: array[float], action: int
) -> dict[int, float]:
    """Where the action may have led, before anything is observed."""
    mdp = world.mdp
    mdp.budget.spend(100 * len(states))
    predicted: dict[int, float] = {}
    for at in range(len(states)):
        state, chance = states[at], chances[at]
        true_action = world.true_action(state, action)
        if true_action < 0:  # it does not apply in this state, which so stays as it is
            _add(predicted, state, chance)
            continue
        for outcome in range(mdp.branch_count(true_action)):
            next_state = mdp.successor(state, true_action, outcome)
            _add(predicted, next_state, chance * mdp.probability(true_action, outcome))
    return predicted


def update(world: HiddenWorld, predicted: dict[int, float], observation: int) -> dict[int, float]:
    """A state always shows the same facts, so P(o | s') is 1 or 0: keep it, or drop it."""
    return {
        state: chance
        for state, chance in predicted.items()
        if world.observation(state) == observation
    }


def normalise(weights: dict[int, float]) -> dict[int, float]:
    """Scales the weights to add up to 1."""
    total = sum(weights.values())
    return {state: weight / total for state, weight in weights.items()}


def _add(chances: dict[int, float], state: int, chance: float) -> None:
    chances[state] = chances.get(state, 0.0) + max(chance, MIN_CHANCE)
