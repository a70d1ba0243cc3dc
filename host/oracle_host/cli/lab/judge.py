"""`oracle lab judge`."""

from dataclasses import replace
from typing import TYPE_CHECKING

import typer

from oracle_host.cli.lab.classifier import ModelOption, WeightsOption, chance
from oracle_host.cli.options import JsonOption, examples
from oracle_host.cli.output import print_result, print_table, progress, say
from oracle_host.cli.sequence_options import (
    AlphabetOption,
    FilesArgument,
    FirstOption,
    read,
    with_layout,
)
from oracle_host.sequences import Layout

if TYPE_CHECKING:
    from oracle_host.lab.calibration import Level
    from oracle_host.lab.judge import JudgedRow

app = typer.Typer()

MOST_TABLE_ROWS = 500


@app.command(
    epilog=examples(
        "echo 73920584617309258146 | oracle lab judge -",
        "oracle lab judge people.csv --alphabet 1-9 --first 100 --json",
    )
)
@with_layout
def judge(
    files: FilesArgument,
    layout: Layout,
    alphabet: AlphabetOption = None,
    first: FirstOption = None,
    model: ModelOption = None,
    weights: WeightsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give the probability that a person made each sequence."""
    from oracle_host.lab.judge import LIMITS, judge_people
    from oracle_host.lab.model import SHORTEST

    people = read(files, alphabet, layout, replace(LIMITS, first=first))
    with progress("Judging") as advance:
        result = judge_people(people, None, first, model, weights, advance)
    rows = result.rows
    lengths = [row.length for row in rows if row.verdict]
    if short := len(rows) - len(lengths):
        say(f"Not judged, with fewer than {SHORTEST} symbols: {short:,} of {len(rows):,} rows.")
    if as_json:
        print_result(result)
        return
    if len(rows) == 1:
        probability, verdict = _outcome(rows[0])
        print(f"{verdict.capitalize()}. Probability of a person: {probability}.")
    else:
        _print_rows(rows)
        print(
            f"\nCalled human: {sum(row.verdict == 'human' for row in rows):,} of {len(lengths):,}."
        )
    unit = "presses" if result.alphabet == "presses" else "digits"
    for length in sorted({min(lengths), max(lengths)}):
        print(_how_sure(result.calibration.at(length), length, unit))


def _outcome(row: "JudgedRow") -> tuple[str, str]:
    return "-" if row.p_human is None else chance(row.p_human), row.verdict or "too short"


def _print_rows(rows: "list[JudgedRow]") -> None:
    lines = [
        (row.row, row.participant or "", row.length, *_outcome(row))
        for row in rows[:MOST_TABLE_ROWS]
    ]
    numeric = ["Row", "Length", "P(human)"]
    print_table(["Row", "Participant", "Length", "P(human)", "Verdict"], lines, numeric)
    if len(rows) > len(lines):
        print(f"... and {len(rows) - len(lines):,} more; --json lists them all")


def _how_sure(level: "Level", length: int, unit: str) -> str:
    longest = "" if level.length == length else ", the longest measured"
    return (
        f"At {level.length} {unit}{longest}, {level.accuracy:.1%} of verdicts are right: "
        f"{level.people_called_human:.1%} of people\n"
        f"and {level.generated_called_human:.1%} of generated sequences are called human."
    )
