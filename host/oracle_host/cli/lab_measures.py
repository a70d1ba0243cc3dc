"""`oracle lab measure` and `oracle lab identify`."""

import csv
import json
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from enum import StrEnum
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oracle_host.cli.options import JsonOption, YesOption, examples
from oracle_host.cli.output import confirm, print_json, print_table, progress, say
from oracle_host.errors import BadInputError
from oracle_host.sequences import DIGITS, Alphabet, Row, is_archive, parse_alphabet, read_sequences
from oracle_host.spreadsheet import open_csv

if TYPE_CHECKING:
    from oracle_host.lab.measures.comparison import Comparison
    from oracle_host.lab.measures.people import Person
    from oracle_host.lab.measures.results import Results

app = typer.Typer()

MOST_TABLE_ROWS = 500
TABLE_MEASURES = {"Alternation": "alternation", "Redundancy": "redundancy"}

AlphabetOption = Annotated[
    str | None,
    typer.Option(
        metavar="SYMBOLS", help="presses, or digits such as 1-9. Default: presses or 0-9."
    ),
]


class Distance(StrEnum):
    COSINE = "cosine"
    EUCLIDEAN = "euclidean"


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
        _print_comparison(compared)
    elif not csv_path and len(listed) == 1:
        _print_person(results, listed[0], symbols)
    elif not csv_path:
        _print_people(results, rows, listed, symbols)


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


def _figure(value: float | None, form: str = ".3f") -> str:
    return "-" if value is None or isnan(value) else format(value, form)


def _percentile(value: float) -> str:
    return "<1" if value < 1 else ">99" if value > 99 else _figure(value, ".0f")


def _print_person(results: "Results", person: "Person", alphabet: Alphabet) -> None:
    from oracle_host.lab.measures.biases import find_biases, sentence
    from oracle_host.lab.measures.people import means
    from oracle_host.lab.measures.records import mean_length, shared_reasons

    values, ranks = means(results.values, [person])[0], means(results.percentiles, [person])[0]
    reasons = shared_reasons(results, person)
    lines = [
        (name, _figure(values[at]), _percentile(ranks[at]), reasons.get(name, ""))
        for name, at in results.columns.items()
    ]
    print_table(["Measure", "Value", "Percentile", ""], lines, numeric=["Value", "Percentile"])
    averaged = f"Means of {len(person.rows)} sequences. " if len(person.rows) > 1 else ""
    print(f"\n{averaged}Length {mean_length(results, person):.0f}, alphabet {alphabet.name}.")
    print("Percentiles are among random sequences of the same length: 50 is typical.")
    print(sentence(find_biases(results, person.rows)))


def _print_people(
    results: "Results", rows: Sequence[Row], people: Sequence["Person"], alphabet: Alphabet
) -> None:
    from oracle_host.lab.measures.biases import find_biases
    from oracle_host.lab.measures.people import means
    from oracle_host.lab.measures.records import mean_length

    shown = people[:MOST_TABLE_ROWS]
    columns = [results.columns[name] for name in TABLE_MEASURES.values()]
    values, ranks = means(results.values, shown), means(results.percentiles, shown)
    biases = [find_biases(results, person.rows) for person in people]
    lines = [
        (
            person.participant or f"row {rows[person.rows[0]].number}",
            f"{mean_length(results, person):.0f}",
            *(
                f"{_figure(values[at, column], '.2f')} {f'({_percentile(ranks[at, column])})':>5}"
                for column in columns
            ),
            ", ".join(bias.key.replace("_", " ") for bias in biases[at] or ())
            or ("not judged" if biases[at] is None else "none"),
        )
        for at, person in enumerate(shown)
    ]
    numeric = ["Length", *TABLE_MEASURES]
    print_table(["Participant", *numeric, "Biases"], lines, numeric)
    if len(people) > len(shown):
        print(f"... and {len(people) - len(shown):,} more")
    print(f"\nAlphabet {alphabet.name}. In brackets: the percentile among random sequences.")
    found = Counter(bias for listed in biases for bias in listed or ())
    for bias, count in found.most_common():
        print(f"{count:,} of {len(people):,}: {bias.phrase}.")
    say("For every measure and every participant, pass --csv FILE or --json.")


def _print_comparison(compared: "Comparison") -> None:
    lines = [
        (
            name,
            *map(_figure, effect.means),
            _figure(effect.hedges_g, ".2f"),
            "{:.2f} to {:.2f}".format(*effect.interval) if effect.interval else "-",
            _figure(effect.cliffs_delta, ".2f"),
        )
        for name, effect in compared.effects.items()
        if effect.people != (0, 0)
    ]
    numeric = ["Mean A", "Mean B", "Hedges' g", "95% interval", "Cliff's delta"]
    print_table(["Measure", *numeric], lines, numeric)
    print()
    for letter, group, people in zip("AB", compared.groups, compared.people, strict=True):
        print(f"{letter} is {group!r}: {people} {'person' if people == 1 else 'people'}.")
    if compared.people_in_both:
        print(f"Paired, because their names are in both groups: {compared.people_in_both}.")
    print("Each person counts once in a group. A positive effect means that A is higher.")
    if min(compared.people) < 2:
        print("An effect size needs two people in each group.")


@app.command(epilog=examples("oracle lab identify unsigned.txt --known people.csv"))
def identify(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The sequences in question, or - for stdin.")
    ],
    known: Annotated[
        str, typer.Option(metavar="FILE", help="Sequences with a participant column.")
    ],
    alphabet: AlphabetOption = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many authors to list.")] = 5,
    distance: Annotated[
        Distance, typer.Option(help="How fingerprints are compared.")
    ] = Distance.COSINE,
    as_json: JsonOption = False,
) -> None:
    """Rank which known author made a sequence, by its patterns."""
    from oracle_host.lab import fingerprint

    for source in (file, known):
        if is_archive(source):
            raise BadInputError(
                f"{source} is a table's archive, and its visitors stay anonymous. "
                "Give sequence files from people who agreed to be identified."
            )
    if file == known == "-":
        raise BadInputError("Only one of FILE and --known can be stdin. Save the other as a file.")
    samples = read_sequences(known, parse_alphabet(alphabet) if alphabet else None)
    rows = read_sequences(file, samples.alphabet).rows
    found = fingerprint.identify(
        rows, samples.rows, samples.alphabet.size, distance == Distance.COSINE, top
    )
    ranked = list(zip(rows, found.rankings, strict=True))
    if as_json:
        print_json(
            {
                "alphabet": samples.alphabet.name,
                "distance": distance,
                "authors": found.authors,
                "held_out": found.held_out,
                "held_out_ranked_first": found.held_out_ranked_first,
                "rows": [
                    {
                        "row": row.number,
                        "participant": row.participant,
                        "length": len(row.symbols),
                        "ranking": [candidate._asdict() for candidate in ranking],
                    }
                    for row, ranking in ranked
                ],
            }
        )
        return
    lines = [
        (f"row {row.number}" if rank == 1 else "", rank, author, f"{apart:.3f}")
        for row, ranking in ranked
        for rank, (author, apart) in enumerate(ranking, start=1)
    ]
    print_table(["Sequence", "Rank", "Author", "Distance"], lines, numeric=["Rank", "Distance"])
    print(f"\nThe nearest of {found.authors} known authors. The true author may be none of them.")
    if found.held_out:
        print(
            f"Held out in turn, {found.held_out_ranked_first} of {found.held_out} known sequences "
            "rank their own author first."
        )
        print(f"Guessing would get {found.held_out / found.authors:.1f} of them right.")
