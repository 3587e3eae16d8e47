"""A sweep's folder: runs.csv grows by a line as each run ends, and sweep.json says how they ran."""

import csv
import io
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, get_type_hints

import filelock

from planner.runtime.saving import reporting, save
from planner.source import printable
from rl.experiments.sweep_results import Row
from rl.sweeps.manifest import Manifest, read_manifest, refusal

_FORMULA_STARTS = ("=", "+", "-", "@", "'")  # a spreadsheet shows such text only after a `'`
_TYPES = get_type_hints(Row)

type Key = tuple[str, str, int | None]


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other sweeps out. The system frees the lock if this process is killed."""
    with ExitStack() as stack:
        with reporting(folder):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(filelock.FileLock(folder / ".sweep.lock", blocking=False))
            except filelock.Timeout:
                fix = "Wait until it ends, or choose another folder."
                raise refusal(f"another sweep is running in {folder}", fix) from None
        yield


class Journal:
    """The runs in a locked folder. Refuses a folder whose runs are not comparable to new ones.

    `find_tasks` gives the digests of those tasks, by name, whose files it can find.
    """

    def __init__(
        self, folder: Path, call: Manifest, find_tasks: Callable[[Iterable[str]], Mapping[str, str]]
    ) -> None:
        self.table = folder / "runs.csv"
        self.report = folder / "report.html"
        self.rows: dict[Key, Row] = {}
        path, manifest = folder / "sweep.json", call
        with reporting(folder):
            if path.exists():
                try:
                    earlier, version = read_manifest(path)
                    if self.table.exists():
                        self._read(version)
                    agents_run = {row.method for row in self.rows.values() if row.seed is not None}
                    nearby = {} if earlier.domain else find_tasks(earlier.tasks)
                    manifest = earlier.extended(call, agents_run, nearby, folder)
                except ValueError, LookupError, TypeError, AttributeError, csv.Error:
                    raise refusal(f"{path} or runs.csv is not as a sweep wrote it") from None
                self.rewrite()  # before sweep.json is replaced, which has format 1's version
            elif self.table.exists() or self.report.exists():
                raise refusal(f"{folder} has files of another program")
        save(path, manifest.to_bytes())
        if not self.table.exists():
            self.rewrite()

    def add(self, row: Row) -> None:
        with reporting(self.table), self.table.open("ab") as file:
            file.write(_lines([row]))
            file.flush()
            os.fsync(file.fileno())
        self.rows[row[:3]] = row

    def rewrite(self, first: Iterable[Key] = ()) -> None:
        """Puts those rows first, and drops a last line that a kill left unfinished."""
        self.rows = {key: self.rows[key] for key in first} | self.rows
        save(self.table, _lines([Row._fields, *self.rows.values()]))

    def _read(self, version: str | None) -> None:
        """Only a folder of format 1 gives a `version`. Its table lacks the last two columns."""
        data = self.table.read_bytes()
        whole = data[: data.rfind(b"\n") + 1].decode("utf-8-sig")
        headings, *lines = csv.reader(io.StringIO(whole))
        if version and "version" not in headings:
            headings += ["dead_end_penalty", "version"]
            lines = [[*line, "", version] for line in lines]
        if tuple(headings) != Row._fields:
            raise ValueError
        for line in lines:
            row = Row(*(_value(name, cell) for name, cell in zip(headings, line, strict=True)))
            self.rows[row[:3]] = row


def _lines(rows: Iterable[Iterable[object]]) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer).writerows([_cell(value) for value in row] for row in rows)
    return buffer.getvalue().encode()


def _cell(value: object) -> object:
    if isinstance(value, str):
        return printable(f"'{value}" if value.lstrip().startswith(_FORMULA_STARTS) else value)
    return value


def _value(name: str, cell: str) -> Any:
    if _TYPES[name] is str:
        return cell.removeprefix("'")
    if not cell:
        return None
    return int(cell) if cell.lstrip("-").isdigit() else float(cell)
