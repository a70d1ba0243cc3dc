"""What the report's charts share: axes, and becoming inline SVG of a phone's width."""

# matplotlib.dates has no annotations.
# mypy: allow-untyped-calls

import io
import re
import zlib
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from oracle_host.curator import formats
from oracle_host.exhibit import plot_style

MACHINE, PLAYER, COIN = plot_style.AMBER, plot_style.BLUE, plot_style.GREY
MUTED, PALE = plot_style.DARK_GREY, plot_style.PAPER

_WIDTH_INCHES = 4.0
_FONT_SIZE = 9

_P = ParamSpec("_P")


def chart(inches: float) -> Callable[[Callable[Concatenate[Axes, _P], None]], Callable[_P, str]]:
    """Turns a function that draws on axes into one that returns a chart of this height."""

    def decorate(draw: Callable[Concatenate[Axes, _P], None]) -> Callable[_P, str]:
        @wraps(draw)
        def as_svg(*args: _P.args, **kwargs: _P.kwargs) -> str:
            with plot_style.styled_figure(_WIDTH_INCHES, inches, _FONT_SIZE) as figure:
                axes = figure.subplots()
                axes.spines["left"].set_visible(False)
                axes.tick_params(left=False)
                axes.grid(axis="y")
                draw(axes, *args, **kwargs)
                svg = io.StringIO()
                figure.savefig(svg, format="svg", transparent=True)
            return _inline(svg.getvalue())

        return as_svg

    return decorate


def _inline(svg: str) -> str:
    """To share a page: no prologue or fixed size, the page's font and colours, its own ids."""
    view_box = re.findall(r'viewBox="[^"]*"', svg)[0]
    body = svg.partition("</defs>")[2]
    prefix = f"c{zlib.crc32(body.encode()):x}-"
    body = re.sub(r'<g id="[^"]*"', "<g", body).replace("xlink:href", "href")
    body = re.sub(r"font-family: [^;\"]*;? ?", "", body)
    body = re.sub(r'(id="|href="#|url\(#)', rf"\1{prefix}", body)
    body = body.replace(PLAYER, "var(--player)").replace(MACHINE, "var(--machine)")
    return f'<svg {view_box} aria-hidden="true">' + re.sub(r"\n\s*", " ", body)


COUNTS = FuncFormatter(lambda value, _: formats.short_count(value))


def whole_numbers() -> MaxNLocator:
    return MaxNLocator(6, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)


def count_axis(axes: Axes) -> None:
    axes.yaxis.set(major_locator=whole_numbers(), major_formatter=COUNTS)


def percent_axis(axes: Axes) -> None:
    hundredths = MaxNLocator(6, steps=[1, 2, 5, 10])
    axes.yaxis.set(major_locator=hundredths, major_formatter=PercentFormatter(1, 0))


def date_axis(axes: Axes) -> None:
    locator = dates.AutoDateLocator(minticks=3, maxticks=7)
    formats = ["%Y", "%b", "%d %b", "%H:%M", "%H:%M", "%H:%M:%S"]
    firsts = ["%Y", "%Y", "%d %b", "%d %b", "%H:%M", "%H:%M:%S"]
    formatter = dates.ConciseDateFormatter(
        locator, formats=formats, zero_formats=firsts, show_offset=False
    )
    axes.xaxis.set(major_locator=locator, major_formatter=formatter)


def legend_above(axes: Axes) -> None:
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, columnspacing=1.2, borderpad=0)
