"""`oracle lab judge`."""

import math
from typing import TYPE_CHECKING, Annotated

import typer

from oracle_host.cli.lab.classifier import (
    FileArgument,
    WeightsOption,
    chance,
    read_for_model,
    refuse_short,
    refuse_too_many,
    verdict,
)
from oracle_host.cli.lab.options import AlphabetOption
from oracle_host.cli.options import JsonOption, examples
from oracle_host.cli.output import print_json, print_table, progress, say

if TYPE_CHECKING:
    from oracle_host.lab.calibration import Level
    from oracle_host.sequences import Row

app = typer.Typer()

MOST_TABLE_ROWS = 500


@app.command(
    epilog=examples(
        "echo 73920584617309258146 | oracle lab judge -",
        "oracle lab judge people.csv --alphabet 1-9 --first 100 --json",
    )
)
def judge(
    file: FileArgument,
    alphabet: AlphabetOption = None,
    first: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only each sequence's first N symbols.")
    ] = None,
    weights: WeightsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give the probability that a person made each sequence."""
    from oracle_host.lab import judge as lab

    sequences, model = read_for_model(file, alphabet, weights)
    cut = [row.symbols[:first] for row in sequences.rows]
    refuse_short(max(map(len, cut)), first)
    refuse_too_many(sum(map(len, cut)), "Split the file, or pass --first.")
    with progress("Judging") as advance:
        chances = lab.judge(model, cut, sequences.alphabet, advance).tolist()
    calibration = model.calibrations[sequences.alphabet.name]
    levels = {size: calibration.at(size) for size in set(map(len, cut)) if size >= lab.SHORTEST}
    records = [
        _record(row, len(symbols), p_human, levels.get(len(symbols)))
        for row, symbols, p_human in zip(sequences.rows, cut, chances, strict=True)
    ]
    if short := sum(map(math.isnan, chances)):
        say(f"Not judged, with fewer than {lab.SHORTEST} symbols: {short:,} of {len(cut):,} rows.")
    if as_json:
        print_json({"alphabet": sequences.alphabet.name, "rows": records})
        return
    if len(cut) == 1:
        print(f"{verdict(chances[0]).capitalize()}. Probability of a person: {chance(chances[0])}.")
    else:
        _print_rows(sequences.rows, cut, chances)
    unit = "presses" if sequences.alphabet.name == "presses" else "digits"
    for length in sorted({min(levels), max(levels)}):
        print(_how_sure(levels[length], length, unit))


def _record(row: "Row", length: int, p_human: float, level: "Level | None") -> dict[str, object]:
    return {
        "row": row.number,
        "participant": row.participant,
        "length": length,
        "p_human": level and p_human,
        "verdict": level and verdict(p_human),
        "accuracy_at_length": level and round(level.accuracy, 3),
    }


def _print_rows(rows: "list[Row]", cut: list[bytes], chances: list[float]) -> None:
    lines = [
        (row.number, row.participant or "", len(symbols))
        + (("-", "too short") if math.isnan(p_human) else (chance(p_human), verdict(p_human)))
        for row, symbols, p_human in zip(rows[:MOST_TABLE_ROWS], cut, chances, strict=False)
    ]
    numeric = ["Row", "Length", "P(human)"]
    print_table(["Row", "Participant", "Length", "P(human)", "Verdict"], lines, numeric)
    if len(rows) > len(lines):
        print(f"... and {len(rows) - len(lines):,} more; --json lists them all")
    judged = [p_human for p_human in chances if not math.isnan(p_human)]
    print(f"\nCalled human: {sum(p_human > 0.5 for p_human in judged):,} of {len(judged):,}.")


def _how_sure(level: "Level", length: int, unit: str) -> str:
    longest = "" if level.length == length else ", the longest measured"
    return (
        f"At {level.length} {unit}{longest}, {level.accuracy:.1%} of verdicts are right: "
        f"{level.people_called_human:.1%} of people\n"
        f"and {level.generated_called_human:.1%} of generated sequences are called human."
    )
