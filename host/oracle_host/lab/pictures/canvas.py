"""The look that the pictures share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import matplotlib.style
from matplotlib.figure import Figure

BLUE = "#1f6fc4"
PALE_BLUE = "#cfe2f8"
AMBER = "#d98a00"
INK = "#20242b"
GREY = "#8b929c"
PALE_GREY = "#dde0e5"

_STYLE = {
    "font.size": 10,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.12,
}


@contextmanager
def canvas(path: Path, title: str, width: float, height: float) -> Iterator[Figure]:
    """Sizes are in inches. The path's suffix chooses the format."""
    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure(figsize=(width, height), layout="constrained")
        figure.suptitle(title, x=0.12 / width, ha="left", fontsize=15, fontweight="bold")
        yield figure
        figure.savefig(path, dpi=110)
