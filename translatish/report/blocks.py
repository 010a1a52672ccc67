"""What a page is made of. Words of the corpus stay HTML text, so the browser shapes them."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from io import StringIO
from typing import Any, NamedTuple

from translatish.errors import needing

with needing("report"):
    import matplotlib
    from matplotlib.figure import Figure

_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "translatish",  # the same input gives the same bytes
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.alpha": 0.3,
    "font.size": 9,
}
type Series = Mapping[str, tuple[Sequence[float], Sequence[float]]]


class Table(NamedTuple):
    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[object]]


class Bars(NamedTuple):
    title: str
    values: Mapping[str, float]
    form: str = "{:,.0f}"


class Heat(NamedTuple):
    title: str
    source: Sequence[str]
    target: Sequence[str]
    weights: Sequence[Sequence[float]]


class Plot(NamedTuple):
    title: str
    svg: str


type Block = Table | Bars | Heat | Plot


class Section(NamedTuple):
    title: str
    summary: str  # its line at the top of the page
    blocks: Iterable[Block]


def plot(title: str, x: str, y: str, series: Series, kind: str = "line", log: str = "") -> Plot:
    """`kind` is line, dots, steps or bars. `log` names the axes that are logarithmic."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(4.8, 3), layout="constrained")
        axes = figure.add_subplot(xlabel=x, ylabel=y, axisbelow=True)
        for name, (xs, ys) in series.items():
            if kind == "bars":
                axes.bar(xs, ys, width=0.9, label=name)
            elif kind == "dots":
                axes.scatter(xs, ys, label=name)
            else:
                marker = "." if len(xs) < 40 and kind == "line" else ""
                drawn = "steps-mid" if kind == "steps" else "default"
                axes.plot(xs, ys, marker=marker, drawstyle=drawn, label=name)
        for name in log:
            axes.set(**{f"{name}scale": "log"})
            axis = getattr(axes, f"{name}axis")
            axis.set_major_formatter("{x:,g}")
            axis.set_minor_formatter("")
        if 1 < len(series) <= 10:
            axes.legend(framealpha=0.9, edgecolor="none")
        svg = StringIO()
        unsigned = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(svg, format="svg", metadata=unsigned)
    return Plot(title, svg.getvalue()[svg.getvalue().index("<svg") :])
