"""`oracle lab explain`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from oracle_host.cli.lab.classifier import (
    ModelOption,
    PictureOption,
    WeightsOption,
    chance,
    check_picture,
)
from oracle_host.cli.options import JsonOption, examples
from oracle_host.cli.output import print_result, print_table, say
from oracle_host.cli.sequence_options import AlphabetOption, FilesArgument, read, with_layout
from oracle_host.sequences import Layout

if TYPE_CHECKING:
    from oracle_host.lab.explain import Explanation

app = typer.Typer()


@app.command(
    epilog=examples(
        "echo 73920584617309258146 | oracle lab explain - -o why.png",
        "oracle lab explain people.csv --row 12 --start 41 --model published -o why.svg",
    )
)
@with_layout
def explain(
    files: FilesArgument,
    layout: Layout,
    output: PictureOption = None,
    row: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="The row, as judge numbers it. Default: the first."),
    ] = None,
    start: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="The position at which the window starts. "
            "Default: the window that best supports the row's verdict.",
        ),
    ] = None,
    alphabet: AlphabetOption = None,
    model: ModelOption = None,
    weights: WeightsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show why a window of 20 digits looks human, or does not."""
    from oracle_host.lab import judge
    from oracle_host.lab.explain import explain_row

    check_picture(output)
    people = read(files, alphabet, layout, replace(judge.LIMITS, cure="Split the file."))
    found = explain_row(people, row, start, None, model, weights)
    last = found.start + len(found.digits) - 1
    place = f"Row {found.row}, digits {found.start} to {last} of {found.length}"
    verdict = judge.verdict(found.p_human).capitalize()
    outcome = f"{verdict}: probability of a person {chance(found.p_human)}"

    if as_json:
        print_result(found)
    else:
        print(f"{place}: {found.digits}\n{outcome}, from this window alone.\n")
        _print_checks(found)
    if output:
        from oracle_host.lab.pictures.explanation import draw

        draw(found, outcome, place, output)
        say(f"Wrote {output}")
    elif not as_json:
        say("For the attention maps, pass -o why.png.")


def _print_checks(found: "Explanation") -> None:
    def picks(method: str) -> str:
        places = found.singled_out[method]
        return "".join(digit if at in places else "." for at, digit in enumerate(found.digits))

    lines = [
        (
            method,
            picks(method),
            f"{found.masking[method]:+z.2f}",
            "beats chance" if method in found.beats_chance else "worse than chance",
        )
        for method in found.importance
    ]
    lines.append(("random", "any four", f"{found.masking['random']:+z.2f}", ""))
    weakens = "Masking them weakens the verdict by"
    print_table(["Method", "Digits singled out", weakens, "On average"], lines, [weakens])
    print()
    heads = [f"Head {head + 1}" for head in range(len(found.silencing[0]))]
    shifts = [
        (f"Layer {layer + 1}", *(f"{shift:+z.2f}" for shift in row))
        for layer, row in enumerate(found.silencing)
    ]
    print_table(["Silenced", *heads], shifts, numeric=heads)
    print("\nFigures are in log odds. Rely on the methods that beat chance on average.")
