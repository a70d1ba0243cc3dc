"""What the classifier's commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oracle_host.cli.output import confirm, say
from oracle_host.errors import BadInputError
from oracle_host.sequences import DIGITS, Sequences, parse_alphabet, read_sequences

if TYPE_CHECKING:
    from oracle_host.lab.model import Model

MOST_SYMBOLS = 5_000_000
PICTURE_SUFFIXES = (".png", ".svg", ".pdf")

FileArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="A sequence file, or - for stdin.")
]
WeightsOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="A folder from oracle lab train. Default: the shipped ones."),
]
PictureOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Draw it, as .png, .svg or .pdf."),
]


def read_for_model(
    file: str, alphabet: str | None, weights: Path | None
) -> tuple[Sequences, "Model"]:
    from oracle_host.lab.judge import model_for

    sequences = read_sequences(file, parse_alphabet(alphabet) if alphabet else None)
    model = model_for(sequences.alphabet, weights)
    symbols = b"".join(row.symbols for row in sequences.rows)
    # A generator avoids zero for 50 digits about one time in 200.
    if not alphabet and sequences.alphabet == DIGITS and len(symbols) >= 50 and 0 not in symbols:
        say("Read as digits 0-9, but there is no 0. If none was allowed, pass --alphabet 1-9.")
    return sequences, model


def refuse_short(length: int, first: int | None = None) -> None:
    from oracle_host.lab.model import SHORTEST

    if length < SHORTEST:
        cure = "Raise --first" if first == length else "Give a longer sequence"
        raise BadInputError(
            f"Too short to judge: {length} symbols, where at least {SHORTEST} are needed. {cure}."
        )


def refuse_too_many(symbols: int, cure: str) -> None:
    if symbols > MOST_SYMBOLS:
        raise BadInputError(f"{symbols:,} symbols are over the limit of {MOST_SYMBOLS:,}. {cure}")


def check_picture(path: Path | None, yes: bool) -> None:
    """Called before the work, so that a slip in the name wastes no time."""
    if path is None:
        return
    if path.suffix.lower() not in PICTURE_SUFFIXES:
        raise BadInputError(f"{path} is not a picture's name. End it in .png, .svg or .pdf.")
    if not path.parent.is_dir():
        raise BadInputError(f"There is no folder {path.parent}. Make it, or choose another.")
    if path.exists():
        confirm(f"Replace {path}?", yes)


def verdict(p_human: float) -> str:
    return "human" if p_human > 0.5 else "generator"


def chance(p_human: float) -> str:
    """A few hundred people cannot vouch for anything finer."""
    return ">0.99" if p_human > 0.99 else "<0.01" if p_human < 0.01 else f"{p_human:.2f}"
