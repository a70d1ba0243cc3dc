"""`oracle lab scan`."""

from typing import TYPE_CHECKING, Annotated

import typer

from oracle_host.cli.lab.classifier import (
    PictureOption,
    WeightsOption,
    chance,
    check_picture,
    read_for_model,
    refuse_short,
    refuse_too_many,
)
from oracle_host.cli.options import JsonOption, YesOption, examples
from oracle_host.cli.output import print_json, progress, say
from oracle_host.errors import BadInputError
from oracle_host.sequences import PRESSES

if TYPE_CHECKING:
    from oracle_host.lab.scan import Stretch

app = typer.Typer()

LINE = 60


@app.command(epilog=examples("oracle lab scan cipher.txt", "oracle lab scan cipher.txt -o map.png"))
def scan(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Digits, or - for stdin. Lines are joined.")
    ],
    output: PictureOption = None,
    alphabet: Annotated[str, typer.Option(metavar="DIGITS", help="0-9 or 1-9.")] = "0-9",
    weights: WeightsOption = None,
    as_json: JsonOption = False,
    yes: YesOption = False,
) -> None:
    """Mark the parts of a digit cipher that look like padding."""
    import numpy as np

    from oracle_host.lab import scan as lab

    check_picture(output, yes)
    sequences, model = read_for_model(file, alphabet, weights)
    if sequences.alphabet == PRESSES:
        raise BadInputError("scan reads digits, not presses. Try oracle lab judge.")
    symbols = b"".join(row.symbols for row in sequences.rows)
    refuse_short(len(symbols))
    refuse_too_many(len(symbols), "Split the file.")
    text = "".join(sequences.alphabet.symbols[symbol] for symbol in symbols)
    with progress("Scanning") as advance:
        found = lab.scan(model, np.frombuffer(symbols, np.uint8), sequences.alphabet, advance)

    if as_json:
        stretches = [
            {"first": start + 1, "last": stop, "p_human": p_human, "digits": text[start:stop]}
            for start, stop, p_human in found.stretches
        ]
        head = {"alphabet": sequences.alphabet.name, "length": len(text), "uneven": found.uneven}
        print_json(head | {"stretches": stretches})
    else:
        for stretch in found.stretches:
            _print_stretch(text, stretch)
        print(f"{found.summary}.")
    if found.uneven:
        say(
            "The digits are far from uniform. Such a cipher can itself look human: doubt the marks."
        )
    if output:
        from oracle_host.lab.pictures.padding import draw

        draw(found, text, output)
        say(f"Wrote {output}")


def _print_stretch(text: str, stretch: "Stretch") -> None:
    """The lines of the text that it touches, underlined."""
    start, stop, p_human = stretch
    print(f"Digits {start + 1:,} to {stop:,}: probability of a person {chance(p_human)}")
    for at in range(start // LINE * LINE, stop, LINE):
        marks = " " * (start - at) + "^" * (min(stop, at + LINE) - max(start, at))
        print(f"{at + 1:>9,}  {text[at : at + LINE]}\n{'':>9}  {marks}")
    print()
