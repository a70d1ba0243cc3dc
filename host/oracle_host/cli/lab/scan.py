"""`oracle lab scan`."""

from typing import TYPE_CHECKING, Annotated

import typer

from oracle_host.cli.lab.classifier import PictureOption, WeightsOption, chance, check_picture
from oracle_host.cli.options import JsonOption, examples
from oracle_host.cli.output import print_result, progress, say
from oracle_host.cli.sequence_options import read, with_layout
from oracle_host.sequences import Layout

if TYPE_CHECKING:
    from oracle_host.lab.scan import Stretch

app = typer.Typer()

LINE = 60


@app.command(epilog=examples("oracle lab scan cipher.txt", "oracle lab scan cipher.txt -o map.png"))
@with_layout
def scan(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Digits, or - for stdin. Lines are joined."),
    ],
    layout: Layout,
    output: PictureOption = None,
    alphabet: Annotated[str, typer.Option(metavar="DIGITS", help="0-9 or 1-9.")] = "0-9",
    weights: WeightsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Mark the parts of a digit cipher that look like padding."""
    from oracle_host.lab.scan import LIMITS, scan_text

    check_picture(output)
    lines = read(files, alphabet, layout | {"ignore_spacing": True}, LIMITS)
    with progress("Scanning") as advance:
        result = scan_text(lines, None, weights, advance)
    if as_json:
        print_result(result)
    else:
        for stretch in result.stretches:
            _print_stretch(result.text, stretch)
        print(f"{result.summary}.")
    if result.uneven:
        say(
            "The digits are far from uniform. Such a cipher can itself look human: doubt the marks."
        )
    if output:
        from oracle_host.lab.pictures.padding import draw

        draw(result, output)
        say(f"Wrote {output}")


def _print_stretch(text: str, stretch: "Stretch") -> None:
    """The lines of the text that it touches, underlined."""
    start, stop = stretch.first - 1, stretch.last
    print(f"Digits {start + 1:,} to {stop:,}: probability of a person {chance(stretch.p_human)}")
    for at in range(start // LINE * LINE, stop, LINE):
        marks = " " * (start - at) + "^" * (min(stop, at + LINE) - max(start, at))
        print(f"{at + 1:>9,}  {text[at : at + LINE]}\n{'':>9}  {marks}")
    print()
