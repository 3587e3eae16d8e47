"""How long the search for the cause of "no plan" takes. Limits on work make its result repeat.

A second is about 500,000,000 units of work.
"""

SECONDS = 3.0  # for all of it, after grounding: the user is waiting for an answer that is known
CHAIN_WORK = 40_000_000  # for each of the first three goals that can never hold
EXPLORING_WORK = 200_000_000  # only a complete state graph proves which goals conflict...
MUTEX_EXPLORING_WORK = 10_000_000  # ...unless a mutex has; then it just finds the nearest state
SUBSET_WORK = 30_000_000  # to solve for one subset of the goals, and a conflict needs many
GUESSING_WORK = 40_000_000  # for each kind of mistake, so that none starves the others
ALL_TRIALS_WORK = 1_000_000_000  # trying the guesses gets most of the time
TRIAL_WORK = 25_000_000  # beyond grounding, for one guess: a right fix mostly has an easy plan
