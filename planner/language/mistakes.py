"""Lets a reader go on after an error."""

from planner.errors import InputError


class Mistakes:
    """Collects the input errors of `with` blocks, up to `tolerated`. The next one is raised."""

    def __init__(self, tolerated: int = 0) -> None:
        self.found: list[InputError] = []
        self._tolerated = tolerated

    def add(self, error: InputError) -> None:
        if len(self.found) >= self._tolerated:
            raise error
        self.found.append(error)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, InputError) or len(self.found) >= self._tolerated:
            return False
        self.found.append(error)
        return True
