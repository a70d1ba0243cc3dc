"""`oracle lab identify`."""

from typing import Annotated

import typer

from oracle_host.cli.options import JsonOption, examples
from oracle_host.cli.output import print_result, print_table
from oracle_host.cli.sequence_options import AlphabetOption, read, with_layout
from oracle_host.errors import BadInputError
from oracle_host.files.text import is_archive
from oracle_host.sequences import Layout

app = typer.Typer()


@app.command(epilog=examples("oracle lab identify unsigned.txt --known people.csv"))
@with_layout
def identify(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="The sequences in question, or - for stdin."),
    ],
    known: Annotated[
        list[str],
        typer.Option(
            metavar="FILE",
            help="A file with a participant column, or a folder with a file for each author.",
        ),
    ],
    layout: Layout,
    alphabet: AlphabetOption = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many authors to list.")] = 5,
    distance: Annotated[str, typer.Option(metavar="NAME", help="cosine or euclidean.")] = "cosine",
    as_json: JsonOption = False,
) -> None:
    """Rank known authors by how well they match a sequence."""
    from oracle_host.lab import fingerprint

    if any(map(is_archive, files + known)):
        raise BadInputError(fingerprint.ARCHIVES_ARE_ANONYMOUS)
    if "-" in files and "-" in known:
        raise BadInputError("Only one of FILE and --known can be stdin. Save the other as a file.")
    samples = read(known, alphabet, layout, fingerprint.LIMITS)
    questioned = read(files, samples.alphabet, layout | {"unsigned": True}, fingerprint.LIMITS)
    found = fingerprint.identify_authors(questioned, samples, top, distance)
    if as_json:
        print_result(found)
        return
    lines = [
        (f"row {row.row}" if rank == 1 else "", rank, author, f"{apart:.3f}")
        for row in found.rows
        for rank, (author, apart) in enumerate(row.ranking, start=1)
    ]
    print_table(["Sequence", "Rank", "Author", "Distance"], lines, numeric=["Rank", "Distance"])
    print(f"\nThe nearest of {found.authors} known authors. The true author may be none of them.")
    if found.held_out:
        print(
            f"Held out in turn, {found.held_out_ranked_first} of {found.held_out} known sequences "
            "rank their own author first."
        )
        print(f"Guessing would get {found.held_out / found.authors:.1f} of them right.")
