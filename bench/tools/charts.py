"""The summary's charts, as SVG files that change only when their figures do."""

from collections.abc import Callable, Mapping
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

OURS, OURS_PALE, OTHERS = "#08519c", "#6baed6", "#a8adb5"
WIDTH_INCHES = 8.6

matplotlib.rcParams.update(
    {
        "svg.fonttype": "none",
        "svg.hashsalt": "lifebench",
        "font.sans-serif": ["DejaVu Sans"],
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": "#dddddd",
    }
)


def new_chart(title: str, height_inches: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(WIDTH_INCHES, height_inches), layout="constrained")
    figure.suptitle(title, x=0.01, ha="left", fontweight="bold")
    return figure, figure.subplots()


def bar_chart(
    path: Path, title: str, bars: list[tuple[str, float, str]], label: Callable[[float], str]
) -> None:
    """A bar is a name, a length and a colour."""
    figure, axes = new_chart(title, 0.8 + 0.3 * len(bars))
    names, lengths, colours = zip(*bars, strict=True)
    drawn = axes.barh(range(len(bars)), lengths, color=colours, tick_label=names)
    axes.bar_label(drawn, [label(length) for length in lengths], padding=4)
    axes.set_ylim(len(bars) - 0.4, -0.6)
    axes.set_xlim(0, 1.12 * max(lengths))
    axes.tick_params(left=False)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: label(value)))
    axes.grid(axis="x")
    figure.savefig(path, metadata={"Date": None})


def size_chart(
    path: Path, title: str, lines: Mapping[str, Mapping[int, float]], label: Callable[[float], str]
) -> None:
    """A line maps a grid's side to a rate."""
    figure, axes = new_chart(title, 4)
    for (name, rates), colour in zip(lines.items(), (OURS_PALE, OURS), strict=True):
        axes.plot(list(rates), list(rates.values()), "o-", color=colour, label=name)
    sides = sorted({side for rates in lines.values() for side in rates if side.bit_count() == 1})
    axes.set_xscale("log")
    axes.set_xticks(sides, [str(side) for side in sides])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_xlabel("side of the torus")
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: label(value)))
    axes.grid(axis="y")
    axes.legend(frameon=False)
    figure.savefig(path, metadata={"Date": None})
