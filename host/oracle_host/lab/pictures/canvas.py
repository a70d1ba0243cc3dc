"""A titled figure that saves itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from matplotlib.figure import Figure

from oracle_host.exhibit.plot_style import styled_figure
from oracle_host.files.destination import writing

# A PNG, an SVG and a PDF of ours. Their widths, and their resolution, ink or fonts, tell them
# from other pictures that Matplotlib drew.
MARK = (
    rb"(?s)IHDR\0\0(\x05\x28|\x03\x70).{,40}Matplotlib.{,80}pHYs\0\0\x10\xeb"
    rb'|\A.{,300}width="864pt".{,800}Matplotlib.*#1d2129'
    rb"|MediaBox \[ 0 0 864 .*\+DejaVuSans-Bold .*\+DejaVuSansMono.*\(Matplotlib"
)


@contextmanager
def canvas(path: Path, title: str, width: float, height: float) -> Iterator[Figure]:
    """Sizes are in inches. The path's suffix chooses the format."""
    with styled_figure(width, height) as figure:
        figure.set_layout_engine("constrained", h_pad=0.08, w_pad=0.12)
        figure.suptitle(title, x=0.12 / width, ha="left", fontsize=15, fontweight="bold")
        yield figure
        with writing(path) as draft:
            figure.savefig(draft, format=path.suffix[1:].lower(), dpi=110)
