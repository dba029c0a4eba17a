"""Line charts. What was measured has marks and a solid line; a formula is dashed. Lines carry their names."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle
from typing import Literal, NamedTuple

from matplotlib.lines import Line2D
from matplotlib.text import Annotation
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from ..view.draw.symbols import kept_apart
from .figure import NARROW_HEIGHT, Canvas, Limits

Scale = Literal["linear", "fitted", "log"]  # A linear scale starts at 0, and a fitted one where the lines do.

# Marks tell the lines apart in black and white. They get smaller, so that one line's do not hide another's.
MARKS = (("o", 0.68), ("s", 0.48), ("D", 0.38), ("^", 0.42), ("v", 0.42))


class Line(NamedTuple):
    """One series. `colour` is a name in the theme."""

    name: str
    points: Mapping[int, float] | Sequence[tuple[float, float]]
    colour: str
    formula: bool = False  # It was not measured, and is drawn dashed, in the colour of what it predicts.
    ending: str | None = None  # What follows the name; by default, the last value.
    dense: bool = False  # It has too many points to mark each.
    steps: bool = False  # Hold each value until the next point. The last only ends the line.

    @property
    def xy(self) -> list[tuple[float, float]]:
        """The points, from left to right."""
        return list(self.points.items() if isinstance(self.points, Mapping) else self.points)

    @property
    def caption(self) -> str:
        """What is written beside the line's end."""
        ending = rounded(self.xy[-1][1]) if self.ending is None else self.ending
        return f"{self.name}: {ending}" if ending else self.name


class Name(NamedTuple):
    """What is written beside the end of a line."""

    text: Annotation
    leader: Annotation  # The dotted line that joins the two.
    line: Line2D


def rounded(value: float) -> str:
    """A number as a chart writes it: 18,297, or 2.83."""
    return (f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}").replace("-", "−")


def summary(lines: Sequence[Line]) -> str:
    """The name and the last number of each measured line, for a chart's repr."""
    return ", ".join(line.caption.replace(": ", " ") for line in lines if line.points and not line.formula)


def draw_lines(canvas: Canvas, lines: Sequence[Line], scale: Scale = "log", log_x: bool = False) -> None:
    """Draw the lines on a y axis of this `scale`, and an x axis that is logarithmic if `log_x`.

    Label the canvas first, since the labels decide how much room there is.
    """
    lines = [line for line in lines if line.points]
    marks, all_drawn = cycle(MARKS), []
    for line in lines:
        xs, ys = zip(*line.xy, strict=True)
        (drawn,) = canvas.ax.plot(xs, ys, color=canvas.colours[line.colour], label=line.name, clip_on=False)
        all_drawn.append(drawn)
        if line.formula:
            # Broad and pale, so that it still shows where a measured line lies right on it.
            drawn.set(linestyle=(0, (1.6, 1)), linewidth=canvas.size / 2.4, alpha=0.45, zorder=3)
        else:
            mark, width = next(marks)
            drawn.set(linewidth=canvas.size / 6, marker=mark, markersize=width * canvas.size, zorder=4)
        if line.dense:
            drawn.set(markevery=0.2)
        if line.steps:
            drawn.set(drawstyle="steps-post", markevery=slice(0, -1))
    xs, ys = zip(*(point for line in lines for point in line.xy), strict=True)
    _scale_x(canvas, min(xs), max(xs), log_x)
    _scale_y(canvas, ys, scale, last=max(xs))
    without_names = canvas.ax.get_xlim()
    names = _name_lines(canvas, lines, all_drawn, max(xs))
    canvas.thin_ticks()
    canvas.make_narrow = partial(_name_below, names=names, limits={canvas.ax.get_xlim(): without_names})


def _log_ticks(high: float) -> list[float]:
    """The powers of ten, and if the axis ends at a small `high`, their doubles and fivefolds too."""
    return [m * 10.0**power for power in range(13) for m in ((1, 2, 5) if high < 200 else (1,))]


def _scale_x(canvas: Canvas, first: float, last: float, log: bool) -> None:
    ax = canvas.ax
    if log:
        ax.set_xscale("log")
        ticks = _log_ticks(last)[:: 1 if last < 1e6 else 2]
        ax.set_xlim(first / 1.3, last * 1.1)
    else:
        ticks = list(MaxNLocator(13 if last < 100 else 5, integer=True, min_n_ticks=1).tick_values(first, last + 1e-9))
        ax.set_xlim(first - 0.2, last + 0.2)
    shown = [tick for tick in ticks if first <= tick <= last]
    ax.set_xticks(shown, [rounded(tick) for tick in shown])
    ax.xaxis.set_minor_locator(NullLocator())
    ax.spines["bottom"].set_bounds(ax.get_xlim()[0], last)


def _scale_y(canvas: Canvas, ys: Sequence[float], scale: Scale, last: float) -> None:
    """Set the y axis to hold `ys`, with grid lines as far as the x `last`."""
    ax, high = canvas.ax, max(ys)
    if scale == "linear":
        whole = all(y == int(y) for y in ys)
        ticks = list(MaxNLocator(6, integer=whole, steps=[1, 2, 5, 10]).tick_values(0, high))
        ax.set_ylim(0, max(high * 1.08, 1))
    elif scale == "fitted":
        margin = 0.06 * (high - min(ys)) or 1
        ax.set_ylim(min(ys) - margin, high + margin)
        # Adding 0 turns −0.0 into 0.0.
        ticks = [round(tick, 12) + 0 for tick in MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(*ax.get_ylim())]
    else:
        ticks = _log_ticks(high)
        ax.set_yscale("log")
        ax.set_ylim(min(ys) / 1.6, high * 1.6)
    bottom, top = ax.get_ylim()
    shown = [tick for tick in ticks if bottom <= tick <= top]
    ax.set_yticks(shown)
    ax.yaxis.set_major_formatter(FuncFormatter(lambda y, _: rounded(y)))
    ax.yaxis.set_minor_locator(NullLocator())
    # Draw the grid lines here, so that they stop short of the lines' names.
    ax.hlines(shown, ax.get_xlim()[0], last, color=canvas.colours["faint"], linewidth=0.6, zorder=1)


def _name_lines(canvas: Canvas, lines: Sequence[Line], all_drawn: Sequence[Line2D], last: float) -> list[Name]:
    """Write each line's name to the right of the x `last`, with a dotted line to its end.

    The x axis is widened to make room, so that the names stay inside the axes in any layout.
    """
    ax, size = canvas.ax, 0.9 * canvas.size
    canvas.figure.draw_without_rendering()
    to_fraction = ax.transData + ax.transAxes.inverted()
    pixels_a_point = canvas.figure.dpi / 72
    ends = [to_fraction.transform(line.xy[-1])[1] for line in lines]
    heights = kept_apart(ends, gap=1.4 * size * pixels_a_point / ax.bbox.height, start=0, end=1)
    widest, names = 0.0, []
    for line, drawn, height in zip(lines, all_drawn, heights, strict=True):
        colour = canvas.ink(line.colour)
        name = canvas.write(
            line.caption,
            (last, height),
            offset=(1.2 * size, 0),
            xycoords=("data", "axes fraction"),
            va="center",
            size=size,
            color=colour,
            weight="normal" if line.formula else "bold",
        )
        name.set_in_layout(False)
        widest = max(widest, name.get_window_extent().width + 1.2 * size * pixels_a_point)
        dotted = {"arrowstyle": "-", "color": colour, "linewidth": 0.8, "linestyle": ":", "shrinkA": 3}
        leader = ax.annotate("", line.xy[-1], (0, 0.5), textcoords=name, arrowprops=dotted)
        leader.set_in_layout(False)
        names.append(Name(name, leader, drawn))
    share = max(0.3, 1 - widest / ax.bbox.width)  # Of the width, for the lines.
    last_as_fraction, _ = to_fraction.transform((last, 1))
    right, _ = to_fraction.inverted().transform((last_as_fraction / share, 0.5))
    ax.set_xlim(right=right)
    ax.xaxis.label.set_x(share / 2)
    return names


def _name_below(canvas: Canvas, names: list[Name], limits: dict[Limits, Limits]) -> float:
    """Move the names into a legend, in the order of the lines' ends, and give the lines the whole width.

    `limits` leads from those of the x axis with the names to those without. Limits that the user has set stay.
    """
    ax = canvas.ax
    from_the_top = sorted(names, key=lambda name: -name.text.xy[1])
    canvas.legend([(name.text.get_text(), name.line) for name in from_the_top])
    for name in names:
        name.text.set_visible(False)
        name.leader.set_visible(False)
    ax.set_xlim(limits.get(ax.get_xlim(), ax.get_xlim()))
    ax.xaxis.label.set_x(0.5)
    return NARROW_HEIGHT
