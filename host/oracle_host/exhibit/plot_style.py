"""The one look of every plot: the report's charts and the lab's pictures."""

from collections.abc import Iterator
from contextlib import contextmanager

from matplotlib import style
from matplotlib.figure import Figure

AMBER = "#d9770b"  # the machine's colour
BLUE = "#2166c0"  # the player's
PALE_BLUE = "#cfe2f8"
INK = "#1d2129"
DARK_GREY = "#5d626b"
GREY = "#9a9890"
PALE_GREY = "#e6e3dc"
PAPER = "#f4f2ed"

_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "oracle",  # so that the same plot gives the same bytes
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.labelcolor": DARK_GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": "medium",
    "axes.axisbelow": True,
    "grid.color": PALE_GREY,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": DARK_GREY,
    "ytick.labelcolor": DARK_GREY,
    "legend.frameon": False,
    "legend.handlelength": 1.2,
    "legend.borderaxespad": 0.2,
    "lines.linewidth": 2,
}


@contextmanager
def styled_figure(width: float, height: float, font_size: float = 10) -> Iterator[Figure]:
    """Sizes are in inches. Draw and save inside the block, where the style holds."""
    with style.context(["default", _STYLE, {"font.size": font_size}]):
        yield Figure(figsize=(width, height), layout="constrained")
