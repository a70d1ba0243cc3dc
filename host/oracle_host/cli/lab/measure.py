"""`oracle lab measure`."""

import csv
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from oracle_host.cli.options import JsonOption, examples
from oracle_host.cli.output import progress, say
from oracle_host.cli.sequence_options import (
    AlphabetOption,
    FilesArgument,
    FirstOption,
    read,
    with_layout,
)
from oracle_host.errors import BadInputError
from oracle_host.files.destination import check_output
from oracle_host.files.spreadsheet import open_csv
from oracle_host.sequences import Layout, files_in

app = typer.Typer()

_CSV_MARK = rb"\A[^\n]*,biases,summary,reasons\r?\n"


@app.command(
    epilog=examples(
        "echo LRLLRLRRLRLRLLRLRLRRLR | oracle lab measure -",
        "oracle lab measure people.csv --alphabet 1-9 --csv measures.csv",
        "oracle lab measure people.csv --compare condition",
    )
)
@with_layout
def measure(
    files: FilesArgument,
    layout: Layout,
    alphabet: AlphabetOption = None,
    first: FirstOption = None,
    latest: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the last N sequences or games.")
    ] = None,
    compare: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Compare the two groups in this column.")
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="FILE", help="Compare with the other people in this file.")
    ] = None,
    csv_path: Annotated[
        Path | None,
        typer.Option(
            "--csv",
            metavar="FILE",
            help="Write one row per participant to this file, or - for stdout.",
        ),
    ] = None,
    each_sequence: Annotated[
        bool, typer.Option("--each-sequence", help="Do not average a participant's sequences.")
    ] = False,
    complexity: Annotated[
        bool,
        typer.Option(
            "--complexity",
            help="Measure algorithmic complexity for digits too. It needs up to 650 MB of memory.",
        ),
    ] = False,
    as_json: JsonOption = False,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Let --csv replace a .csv file of your own.")
    ] = False,
) -> None:
    """Measure how far sequences are from random, and in which ways."""
    from oracle_host.cli.lab.measure_tables import print_comparison, print_people, print_person
    from oracle_host.lab.measures import records
    from oracle_host.lab.measures.measuring import ONE_WAY_TO_COMPARE, measure_people
    from oracle_host.lab.measures.people import gather
    from oracle_host.lab.measures.results import LIMITS

    if str(csv_path) == "-" and (as_json or compare or against):
        raise BadInputError("The CSV would be mixed with other output. Give --csv a file name.")
    if compare and against:
        raise BadInputError(ONE_WAY_TO_COMPARE)
    if against in files:
        raise BadInputError("FILE and --against are the same. Give two different files.")
    limits = replace(LIMITS, first=first, latest=latest)
    people = read(files, alphabet, layout, limits)
    others = read(against, people.alphabet, layout, limits) if against else None
    if csv_path and str(csv_path) != "-":
        inputs = files_in([*files, against] if against else files)
        check_output(csv_path, _CSV_MARK, inputs, told_to=yes and csv_path.suffix.lower() == ".csv")

    names = " ".join(files), against or ""
    with progress("Measuring") as advance:
        found = measure_people(
            people, None, first, latest, compare, others, complexity, names, advance
        )
    compared, results, rows = found.comparison, found.rows.results, found.rows.sequences
    if compared and compared.lengths_differ:
        say("The groups' sequences differ in length, which alone moves most measures.")
        say("Cut them to one length with --first.")
    listed = gather(rows, found.rows.groups, each_sequence)

    if csv_path:
        _write_csv(csv_path, records.csv_rows(results, rows, listed))
    if as_json:
        head = {"alphabet": found.alphabet, "comparison": compared and asdict(compared)}
        _stream_json(head, map(vars, found.rows))
    elif compared:
        print_comparison(compared)
    elif not csv_path and len(listed) == 1:
        print_person(results, listed[0], people.alphabet)
    elif not csv_path:
        print_people(results, rows, listed, people.alphabet)


def _write_csv(path: Path, lines: Iterable[Sequence[object]]) -> None:
    if str(path) == "-":
        csv.writer(sys.stdout, lineterminator="\n").writerows(lines)
        return
    with open_csv(path) as file:
        csv.writer(file).writerows(lines)
    say(f"Wrote {path}")


def _stream_json(head: Mapping[str, object], rows: Iterable[object]) -> None:
    """One object with a line for each of its `rows`, which are too many to hold at once."""
    print(json.dumps(head, allow_nan=False).removesuffix("}"), '"rows": [', sep=", ", end="")
    for at, row in enumerate(rows):
        print("," if at else "", json.dumps(row, allow_nan=False), sep="\n", end="")
    print("\n]}")
