"""A titled figure that saves itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from matplotlib.figure import Figure

from oracle_host.exhibit.plot_style import (
    AMBER,
    BLUE,
    GREY,
    INK,
    PALE_BLUE,
    PALE_GREY,
    styled_figure,
)

__all__ = ["AMBER", "BLUE", "GREY", "INK", "PALE_BLUE", "PALE_GREY", "canvas"]


@contextmanager
def canvas(path: Path, title: str, width: float, height: float) -> Iterator[Figure]:
    """Sizes are in inches. The path's suffix chooses the format."""
    with styled_figure(width, height) as figure:
        figure.set_layout_engine("constrained", h_pad=0.08, w_pad=0.12)
        figure.suptitle(title, x=0.12 / width, ha="left", fontsize=15, fontweight="bold")
        yield figure
        figure.savefig(path, dpi=110)
