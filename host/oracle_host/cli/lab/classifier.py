"""What the classifier's commands share."""

from pathlib import Path
from typing import Annotated

import typer

from oracle_host.errors import BadInputError
from oracle_host.files.destination import check_output

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")

ModelOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="default (the most accurate), published (Manos' transformer) or gru."
    ),
]
WeightsOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="A folder from oracle lab train. Default: the shipped ones."),
]
PictureOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Also draw a picture: .png, .svg or .pdf."),
]


def check_picture(path: Path | None) -> None:
    """Called before the work, so that a slip in the name wastes no time."""
    if path is None:
        return
    from oracle_host.lab.pictures.canvas import MARK

    if path.suffix.lower() not in PICTURE_SUFFIXES:
        raise BadInputError(f"{path} is not a picture's name. End it in .png, .svg or .pdf.")
    check_output(path, MARK)


def chance(p_human: float) -> str:
    """A calibration on a few hundred people supports no finer figure."""
    return ">0.99" if p_human > 0.99 else "<0.01" if p_human < 0.01 else f"{p_human:.2f}"
