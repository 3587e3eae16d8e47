"""Whether this machine's fonts can draw a text."""

from contextlib import suppress

lazy from matplotlib.font_manager import findSystemFonts
lazy from matplotlib.ft2font import FT2Font

from planner.runtime.plotting import load_matplotlib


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
