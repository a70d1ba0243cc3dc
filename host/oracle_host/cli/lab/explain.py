"""`oracle lab explain`."""

from typing import TYPE_CHECKING, Annotated

import typer

from oracle_host.cli.lab.classifier import (
    FileArgument,
    PictureOption,
    WeightsOption,
    chance,
    check_picture,
    read_for_model,
    refuse_short,
    verdict,
)
from oracle_host.cli.lab.options import AlphabetOption
from oracle_host.cli.options import JsonOption, YesOption, examples
from oracle_host.cli.output import print_json, print_table, say
from oracle_host.errors import BadInputError
from oracle_host.sequences import PRESSES, Row, Sequences

if TYPE_CHECKING:
    from oracle_host.lab.explain import Explanation

app = typer.Typer()

MOST_DIGITS = 100_000


@app.command(
    epilog=examples(
        "echo 73920584617309258146 | oracle lab explain - -o why.png",
        "oracle lab explain people.csv --row 12 --start 41 -o why.svg",
    )
)
def explain(
    file: FileArgument,
    output: PictureOption = None,
    row: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="The row, as judge numbers it. Default: the first."),
    ] = None,
    start: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="The window's first digit. Default: most telling."),
    ] = None,
    alphabet: AlphabetOption = None,
    weights: WeightsOption = None,
    as_json: JsonOption = False,
    yes: YesOption = False,
) -> None:
    """Show why a window of 20 digits looks human, or does not."""
    import numpy as np

    from oracle_host.lab import explain as lab

    check_picture(output, yes)
    sequences, model = read_for_model(file, alphabet, weights)
    chosen = _choose_row(sequences, row)
    symbols, window = np.frombuffer(chosen.symbols, np.uint8), model.network.window
    start = start or 1 + lab.most_telling_start(model, symbols, sequences.alphabet)
    last = start + window - 1
    if last > len(symbols):
        latest = len(symbols) - window + 1
        raise BadInputError(f"The window would run off the end. Give --start {latest} or less.")
    found = lab.explain(model, symbols[start - 1 : last], sequences.alphabet)
    place = f"Row {chosen.number}, digits {start} to {last} of {len(symbols)}"
    outcome = (
        f"{verdict(found.p_human).capitalize()}: probability of a person {chance(found.p_human)}"
    )

    if as_json:
        head = {"alphabet": sequences.alphabet.name, "row": chosen.number, "start": start}
        print_json(head | _record(found))
    else:
        print(f"{place}: {found.digits}\n{outcome}, from this window alone.\n")
        _print_checks(found)
    if output:
        from oracle_host.lab.pictures.explanation import draw

        draw(found, outcome, place, output)
        say(f"Wrote {output}")
    elif not as_json:
        say("For the attention maps, pass -o why.png.")


def _choose_row(sequences: Sequences, number: int | None) -> Row:
    rows = sequences.rows
    if sequences.alphabet == PRESSES:
        raise BadInputError(
            "These are presses, and their model has no attention to draw. "
            "oracle lab measure names their biases."
        )
    row = next((row for row in rows if number in (None, row.number)), None)
    if row is None:
        raise BadInputError(
            f"Row {number} holds no sequence. Give one from {rows[0].number} to {rows[-1].number}."
        )
    refuse_short(len(row.symbols))
    if len(row.symbols) > MOST_DIGITS:
        raise BadInputError(
            f"Row {row.number} is over {MOST_DIGITS:,} digits. Try oracle lab scan."
        )
    return row


def _record(found: "Explanation") -> dict[str, object]:
    return {
        "digits": found.digits,
        "p_human": found.p_human,
        "class_token": found.class_token,
        "importance": {method: values.tolist() for method, values in found.importance.items()},
        "silencing": found.silencing.tolist(),
        "masking": found.masking,
        "attention": found.attention.tolist(),
    }


def _print_checks(found: "Explanation") -> None:
    def picks(method: str) -> str:
        places = found.singled_out.get(method, [])
        return "".join(digit if at in places else "." for at, digit in enumerate(found.digits))

    lines = [
        (method, picks(method) if method in found.singled_out else "any four", f"{weakening:+z.2f}")
        for method, weakening in found.masking.items()
    ]
    weakens = "Masking them weakens the verdict by"
    print_table(["Method", "Digits singled out", weakens], lines, numeric=[weakens])
    print()
    heads = [f"Head {head + 1}" for head in range(found.silencing.shape[1])]
    shifts = [
        (f"Layer {layer + 1}", *(f"{shift:+z.2f}" for shift in row))
        for layer, row in enumerate(found.silencing)
    ]
    print_table(["Silenced", *heads], shifts, numeric=heads)
    print("\nFigures are in log odds. Trust a method only where it beats masking at random.")
