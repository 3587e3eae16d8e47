"""Counts work cheaply enough for the innermost loops."""

CHECK_INTERVAL = 200_000  # about a millisecond of compiled work


class WorkMeter:
    """Calls `check` at intervals of counted work. A unit is roughly one array access."""

    def __init__(self) -> None:
        self.work = 0
        self.interval = self.next_check = CHECK_INTERVAL

    def spend(self, work: int) -> None:
        self.work += work
        if self.work >= self.next_check:
            self.restart_interval()
            self.check()

    def restart_interval(self) -> None:
        self.next_check = self.work + self.interval

    def check_soon(self) -> None:
        self.next_check = self.work

    def check(self) -> None:
        raise NotImplementedError
