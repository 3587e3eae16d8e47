"""What a command's exit code means."""

DONE = 0
BAD_INPUT = 2
NO_PLAN = 3
LIMIT = 4
INTERRUPTED = 130
CLOSED_PIPE = 141  # as a shell reports SIGPIPE

OF_STATUS = {"solved": DONE, "unsolvable": NO_PLAN, "limit": LIMIT}
