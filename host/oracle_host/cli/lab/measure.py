"""`oracle lab measure`."""

import csv
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oracle_host.cli.destination import check_destination
from oracle_host.cli.lab.measure_tables import print_comparison, print_people, print_person
from oracle_host.cli.lab.options import AlphabetOption
from oracle_host.cli.options import JsonOption, YesOption, examples
from oracle_host.cli.output import confirm, progress, say
from oracle_host.errors import BadInputError
from oracle_host.files.spreadsheet import open_csv
from oracle_host.sequences import DIGITS, Alphabet, Row, parse_alphabet, read_sequences

if TYPE_CHECKING:
    pass

app = typer.Typer()


@app.command(
    epilog=examples(
        "echo LRLLRLRRLRLRLLRLRLRRLR | oracle lab measure -",
        "oracle lab measure people.csv --alphabet 1-9 --csv measures.csv",
        "oracle lab measure people.csv --compare condition",
    )
)
def measure(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A sequence file, an archive, or - for stdin.")
    ],
    alphabet: AlphabetOption = None,
    first: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only each sequence's first N symbols.")
    ] = None,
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
        typer.Option("--csv", metavar="FILE", help="Write a row a participant; - for stdout."),
    ] = None,
    each_sequence: Annotated[
        bool, typer.Option("--each-sequence", help="Do not average a participant's sequences.")
    ] = False,
    complexity: Annotated[
        bool,
        typer.Option("--complexity", help="Algorithmic complexity for digits too (up to 650 MB)."),
    ] = False,
    as_json: JsonOption = False,
    yes: YesOption = False,
) -> None:
    """Measure how far sequences are from random, and in which ways."""
    from oracle_host.lab.measures import comparison, records
    from oracle_host.lab.measures.people import gather
    from oracle_host.lab.measures.results import measure_rows

    if compare and against:
        raise BadInputError("--compare and --against each name the groups. Give only one.")
    if str(csv_path) == "-" and (as_json or compare or against):
        raise BadInputError("The CSV would be mixed with other output. Give --csv a file name.")
    symbols, rows, groups = _read_groups(file, alphabet, latest, compare, against)
    if first:
        rows = [replace(row, symbols=row.symbols[:first]) for row in rows]
    if csv_path:
        _check_output(csv_path, [file, against or file], yes)

    with progress("Measuring") as advance:
        results = measure_rows(rows, symbols.size, complexity, advance)
    people = gather(rows, groups, each_row=False)
    compared = None
    if compare or against:
        compared = comparison.compare(results, people, names_are_shared=not against)
        if compared.lengths_differ:
            say("The groups' sequences differ in length, which alone moves most measures.")
            say("Cut them to one length with --first.")
    listed = gather(rows, groups, each_row=True) if each_sequence else people

    if csv_path:
        _write_csv(csv_path, records.csv_rows(results, rows, listed))
    if as_json:
        head = {"alphabet": symbols.name, "comparison": compared and asdict(compared)}
        _stream_json(head, records.json_rows(results, rows, groups))
    elif compared:
        print_comparison(compared)
    elif not csv_path and len(listed) == 1:
        print_person(results, listed[0], symbols)
    elif not csv_path:
        print_people(results, rows, listed, symbols)


def _read_groups(
    file: str, alphabet: str | None, latest: int | None, compare: str | None, against: str | None
) -> tuple[Alphabet, list[Row], Sequence[str | None]]:
    from oracle_host.lab.measures.people import groups_in_column

    if file == against:
        raise BadInputError("FILE and --against are the same. Give two different files.")
    wanted = slice(-(latest or 0), None)
    sequences = read_sequences(file, parse_alphabet(alphabet) if alphabet else None)
    rows = sequences.rows[wanted]
    groups: Sequence[str | None] = [None] * len(rows)
    if compare:
        groups = groups_in_column(rows, compare)
    elif against:
        others = read_sequences(against, sequences.alphabet).rows[wanted]
        rows, groups = rows + others, [file] * len(rows) + [against] * len(others)
    if not alphabet and sequences.alphabet == DIGITS:
        _suggest_alphabet(rows)
    return sequences.alphabet, rows, groups


def _suggest_alphabet(rows: Sequence[Row]) -> None:
    """Digits 1-9 measured as 0-9 would seem to shun the zero."""
    digits = b"".join(row.symbols for row in rows)
    low, high = min(digits), max(digits)
    if len(digits) >= 50 and 0 < high - low < 9:
        say(f"Measured as 0-9, but only {low}-{high} occur. Did you mean --alphabet {low}-{high}?")


def _check_output(path: Path, inputs: Sequence[str], yes: bool) -> None:
    if not path.parent.is_dir():
        raise BadInputError(f"There is no folder {path.parent}. Create it, or choose another.")
    if str(path) == "-" or not path.exists():
        return
    check_destination(path, (".csv", ".tsv", ".txt"))
    if not path.is_file():
        raise BadInputError(f"{path} is not an ordinary file. Give --csv a file name, or -.")
    if any(name != "-" and path.samefile(name) for name in inputs):
        raise BadInputError(f"{path} holds the sequences. Give --csv another name.")
    confirm(f"Replace {path}?", yes)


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
