"""Runs Graphviz in a process of its own, since it ignores limits and crashes if memory ends."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

lazy from matplotlib.font_manager import findSystemFonts
lazy from matplotlib.ft2font import FT2Font

from planner.errors import LimitReached, OutputError
from planner.runtime.budget import OUT_OF_MEMORY, Budget
from planner.runtime.plotting import load_matplotlib
from planner.source import printable

_SCRIPT = """
import sys, pygraphviz
pygraphviz.AGraph(filename=sys.argv[1]).draw(sys.argv[2], prog="dot")
"""
_SECONDS_BETWEEN_CHECKS = 0.02


def laid_out(dot: str, format: str, budget: Budget) -> bytes:
    with TemporaryDirectory() as folder, budget.doing(lambda: "laying the picture out"):
        source, picture = Path(folder, "picture.dot"), Path(folder, f"picture.{format}")
        source.write_text(dot, encoding="utf-8")
        command = [sys.executable, "-P", "-c", _SCRIPT, str(source), str(picture)]
        with subprocess.Popen(command, stderr=subprocess.PIPE, errors="replace") as process:
            try:
                stderr_text = _waited_for(process, budget)
            finally:
                process.kill()
        if process.returncode < 0 or "memory" in stderr_text.lower() or "to map" in stderr_text:
            raise LimitReached(f"Graphviz was ended, most likely because {OUT_OF_MEMORY}")
        if process.returncode:
            cause = printable(stderr_text.strip().rpartition("\n")[2])
            fix = "\nThe README's Limits say what it needs." * ("ImportError" in stderr_text)
            raise OutputError(f"Graphviz failed: {cause}{fix}\nDOT and Mermaid do without it.")
        return picture.read_bytes()


def _waited_for(process: subprocess.Popen[str], budget: Budget) -> str:
    while True:
        budget.check()
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=_SECONDS_BETWEEN_CHECKS)[1]


def without_a_font(text: str) -> list[str]:
    """The characters that no installed font has, which Graphviz would draw as boxes."""
    lacking = [c for c in dict.fromkeys(text) if c.isprintable() and not c.isspace()]
    load_matplotlib()
    for path in findSystemFonts():
        with suppress(OSError, RuntimeError):  # a font that cannot be read draws nothing
            font = FT2Font(path)
            lacking = [c for c in lacking if not font.get_char_index(ord(c))]
        if not lacking:
            break
    return lacking
