"""How long `check` looks. Limits on work make its findings the same on every machine.

A second is about 500,000,000 units of work.
"""

SECONDS = 1.5  # for all checks together, after grounding: short enough to run at every save
EXPLORING_WORK = 25_000_000  # the state graph that the checks share: all of a classroom task
PAST_GOALS_WORK = 40_000_000  # a second graph, only for an operator that the first never used
DEAD_END_WORK = 10_000_000  # h-max on the states of a partial graph: it gives only a note
CHAIN_WORK = 5_000_000  # for each operator or goal that can never hold, and there may be many
MATCHING_WORK = 30_000_000  # one join in the relaxed state, whose size has no bound
NEEDED_DELETE_WORK = 10_000_000  # beyond grounding, for each delete that seems to be missing
