"""Learning curves."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from oracle_host.exhibit.plot_style import BLUE, GREY
from oracle_host.lab.pictures.canvas import canvas


def draw(curves: Sequence[Sequence[tuple[int, float, float]]], title: str, path: Path) -> None:
    """A curve a fold, of (step, loss on the people learnt from, loss on the people held out)."""
    steps, trained, unseen = np.array(curves).transpose(2, 1, 0)
    with canvas(path, title, 8, 4.5) as figure:
        axes = figure.subplots()
        for losses, colour, line, label in (
            (trained, GREY, "--", "People it learnt from"),
            (unseen, BLUE, "-", "Unseen people"),
        ):
            axes.plot(steps, losses, line, color=colour, linewidth=0.8, alpha=0.4)
            axes.plot(steps[:, 0], losses.mean(axis=1), line, color=colour, lw=2.5, label=label)
        axes.set_title("A thin line a fold, and their mean. Guessing would lose 0.69.")
        axes.set(xlabel="Step", ylabel="Cross-entropy of the verdict, in nats")
        axes.legend()
