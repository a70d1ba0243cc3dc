"""`oracle lab identify`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from oracle_host.cli.lab.options import AlphabetOption
from oracle_host.cli.options import JsonOption, examples
from oracle_host.cli.output import print_json, print_table
from oracle_host.errors import BadInputError
from oracle_host.sequences import is_archive, parse_alphabet, read_sequences

if TYPE_CHECKING:
    pass

app = typer.Typer()


class Distance(StrEnum):
    COSINE = "cosine"
    EUCLIDEAN = "euclidean"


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
