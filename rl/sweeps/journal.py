"""A sweep's folder: runs.csv grows by a line as each run ends, and sweep.json says how they ran."""

import csv
import io
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, get_type_hints

from planner.errors import OutputError
from planner.runtime.saving import reporting, save
from planner.source import printable
from rl.sweeps.jobs import Row

FORMAT = 1
_FORMULA_STARTS = ("=", "+", "-", "@", "'")  # a spreadsheet shows such text only after a `'`
_TYPES = get_type_hints(Row)

Key = tuple[str, str, int | None]


class Journal:
    """Refuses a folder whose runs had other settings or another model, or a task has changed."""

    def __init__(
        self,
        folder: Path,
        settings: Mapping[str, object],
        digests: dict[str, str],
        model: str | None,
    ) -> None:
        self._model = model  # its digest
        self.table = folder / "runs.csv"
        self.report = folder / "report.html"
        self.rows: dict[Key, Row] = {}
        manifest = folder / "sweep.json"
        with reporting(folder):
            if manifest.exists():
                digests = self._resumed(manifest, settings, digests)
            elif self.table.exists() or self.report.exists():
                raise _refusal(f"{folder} has files of another program")
        content = {"format": FORMAT, "settings": settings, "tasks": digests}
        content |= {"model": self._model} if self._model else {}
        save(manifest, json.dumps(content, indent=1).encode())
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

    def _resumed(
        self, manifest: Path, settings: Mapping[str, object], digests: dict[str, str]
    ) -> dict[str, str]:
        try:
            earlier = json.loads(manifest.read_bytes())
            if earlier["format"] != FORMAT:
                raise ValueError
            for name in {**settings, **earlier["settings"]}:
                if (before := earlier["settings"].get(name)) != (value := settings.get(name)):
                    raise _refusal(
                        f"the runs in {manifest.parent} had {name} {before}, not {value}"
                    )
            self._model = self._model or earlier.get("model")
            if earlier.get("model", self._model) != self._model:
                raise _refusal(f"the runs in {manifest.parent} had another model")
            for name, digest in digests.items():
                if earlier["tasks"].get(name, digest) != digest:
                    raise _refusal(
                        f"the task {name} has changed since the runs in {manifest.parent}"
                    )
            if self.table.exists():
                self._read()
            return {**earlier["tasks"], **digests}
        except ValueError, LookupError, TypeError, AttributeError, csv.Error:
            raise _refusal(f"{manifest} or {self.table.name} is not as a sweep wrote it") from None

    def _read(self) -> None:
        data = self.table.read_bytes()
        whole = data[: data.rfind(b"\n") + 1].decode("utf-8-sig")
        headings, *lines = csv.reader(io.StringIO(whole))
        if tuple(headings) != Row._fields:
            raise ValueError
        for line in lines:
            row = Row(*(_value(name, cell) for name, cell in zip(headings, line, strict=True)))
            self.rows[row[:3]] = row


def _refusal(cause: str) -> OutputError:
    return OutputError(printable(f"{cause}. Choose another folder."))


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
