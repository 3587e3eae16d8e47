"""Lines with intervals, as SVG for a page."""

import io
import math
import warnings
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import cycle

from markupsafe import Markup

from planner.runtime.plotting import load_matplotlib
from planner.source import printable
from rl.experiments.estimates import Estimate
from rl.presentation.estimates import short

load_matplotlib()

# ruff: disable[E402]
import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

# ruff: enable[E402]

type Line = tuple[Sequence[float], Sequence[Estimate]]

# Okabe and Ito's colours, which people with colour blindness can tell apart.
_STYLES = frozendict(
    {
        "planner": ("#000000", "-"),
        "replanner": ("#000000", "--"),
        "lrtdp": ("#000000", "-."),
        "exact": ("#56b4e9", ":"),
        "q-learning": ("#0072b2", "-"),
        "sarsa": ("#e69f00", "--"),
        "monte-carlo": ("#009e73", "-."),
        "dyna-q": ("#cc79a7", "-"),
        "random": ("#777777", "--"),
        "q-shaped": ("#d55e00", "-."),
        "reinforce": ("#882255", "-"),
        "belief": ("#332288", "--"),
        "minimax": ("#999933", "-."),
        "model-policy": ("#117733", "-"),
        "model-search": ("#ee3377", "--"),
    }
)
_OTHER_STYLES = [(colour, ":") for colour in ("#882255", "#117733", "#332288", "#999933")]


def default_style() -> AbstractContextManager[None]:
    """Matplotlib's defaults in place of the user's settings, which return after the block."""
    defaults = matplotlib.rcParamsDefault
    return matplotlib.rc_context({name: defaults[name] for name in defaults if name != "backend"})


class Plot:
    """One plot. Make and draw it inside `default_style()`, as `pages.page` does."""

    def __init__(self, name: str, x_label: str, y_label: str, bottom: float = 0.14) -> None:
        self._name = name
        self._colours: dict[str, str] = {}
        self._figure = Figure(figsize=(9, 3.7))
        self.axes: Axes = self._figure.add_axes((0.1, bottom, 0.71, 0.97 - bottom))
        self.axes.set(xlabel=x_label, ylabel=y_label)
        self.axes.spines[["top", "right"]].set_visible(False)
        # Long numbers would push the label out of the picture.
        self.axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: _tick(value)))
        self.axes.yaxis.set_label_coords(-0.105, 0.5)

    def make_logarithmic(self, *sides: str) -> None:
        for side in sides:
            self.axes.set(**{f"{side}scale": "log"})
            axis = self.axes.xaxis if side == "x" else self.axes.yaxis
            axis.set_major_formatter(FuncFormatter(lambda value, _: short(value)))
            axis.set_minor_locator(NullLocator())

    def draw(self, lines: Mapping[str, Line], marker: str = "") -> None:
        """A value that is not finite leaves a gap."""
        others = cycle(_OTHER_STYLES)
        for name, (xs, estimates) in lines.items():
            colour, dashes = _STYLES.get(name) or next(others)
            self._colours[name] = colour
            values, lows, highs = (
                [y if math.isfinite(y := getattr(each, part)) else math.nan for each in estimates]
                for part in ("value", "low", "high")
            )
            self.axes.plot(xs, values, dashes, color=colour, marker=marker, label=printable(name))
            self.axes.fill_between(xs, lows, highs, color=colour, alpha=0.15, linewidth=0)

    def mark(self, name: str, xs: Sequence[float], ys: Sequence[float], marker: str) -> None:
        """Hollow marks in the colour of that name's line."""
        style = {"color": self._colours[name], "markerfacecolor": "white", "linestyle": ""}
        self.axes.plot(xs, ys, marker=marker, clip_on=False, **style)  # type: ignore[arg-type]

    def svg(self) -> Markup:
        legend = self._figure.legend(loc="upper left", bbox_to_anchor=(0.82, 0.97), frameon=False)
        for label in (*legend.get_texts(), *self.axes.get_xticklabels()):
            label.set_parse_math(False)  # a `$` in a name is only a `$`
        buffer = io.StringIO()
        # The browser draws the letters, so it does not matter which ones Matplotlib's font has.
        text_as_text = matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": self._name})
        with text_as_text, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
            self._figure.savefig(buffer, format="svg", metadata=blank)
        svg = buffer.getvalue()
        # Matplotlib has escaped its texts. The prefix keeps ids unique on a page of several plots.
        return Markup(svg[svg.index("<svg") :].replace('<g id="', f'<g id="{self._name}-'))


def _tick(value: float) -> str:
    """A tick's label, with enough digits to differ from its neighbours."""
    return f"{round(value, 9) + 0.0:,.6g}" if abs(value) < 10**5 else f"{value:.4g}"
