"""`oracle decide`: the decisions that say which games go together, and which are test games."""

import time
from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection
from typing import Annotated

import typer

from oracle_host.archive import decide
from oracle_host.archive.database import check_soundness, open_archive
from oracle_host.archive.decisions import Decision
from oracle_host.archive.ledger import read_ledgers
from oracle_host.archive.questions import open_questions
from oracle_host.cli.options import ArchiveOption, JsonOption, examples
from oracle_host.cli.output import print_result, print_table, say
from oracle_host.cli.records import decision_line, say_questions
from oracle_host.files.places import archive_file

app = typer.Typer(
    help="Choose which of the archive's games count, and for which table.\n\n"
    "A decision marks games as test games (played before opening, and left out of the report), "
    "or says which games belong to one table after a Pico was replaced. It changes no game and "
    "no score, and can be undone.",
    no_args_is_help=True,
)

TableArgument = Annotated[
    str, typer.Argument(metavar="TABLE", help="A table's name, its id, or the start of its id.")
]


@app.command("list", epilog=examples("oracle decide list"))
def list_decisions(archive: ArchiveOption = None, json: JsonOption = False) -> None:
    """Show every decision, and the questions that are still open."""
    with open_archive(archive_file(archive)) as opened:
        check_soundness(opened)
        found = decide.review(opened)
    if json:
        print_result(found)
        return
    rows = [
        (d.id, time.strftime("%Y-%m-%d", time.localtime(d.at)), d.text, d.reason, _state(d))
        for d in found.decisions
    ]
    if rows:
        print_table(("number", "made", "decision", "why", "state"), rows, numeric=["number"])
    else:
        print("No decisions have been made.")
    say_questions(found.questions, print)


@app.command(epilog=examples("oracle decide undo 3"))
def undo(
    number: Annotated[int, typer.Argument(metavar="NUMBER", help="From `oracle decide list`.")],
    archive: ArchiveOption = None,
    json: JsonOption = False,
) -> None:
    """Take a decision back."""
    _make(lambda opened: decide.undo(opened, number), archive, json)


@app.command(epilog=examples("oracle decide continues t9c41 t07e2"))
def continues(
    table: TableArgument,
    earlier: Annotated[str, typer.Argument(metavar="EARLIER", help="The table that it replaced.")],
    archive: ArchiveOption = None,
    json: JsonOption = False,
) -> None:
    """Report a table and the one that it replaced as one."""
    _make(lambda opened: decide.continues(opened, table, earlier), archive, json)


@app.command(epilog=examples("oracle decide apart t9c41"))
def apart(table: TableArgument, archive: ArchiveOption = None, json: JsonOption = False) -> None:
    """Confirm that a table continues no other."""
    _make(lambda opened: decide.apart(opened, table), archive, json)


@app.command("open", epilog=examples("oracle decide open t9c41 151"))
def open_at(
    table: TableArgument,
    game: Annotated[
        int,
        typer.Argument(
            min=1,
            max=1 << 40,
            metavar="GAME",
            help="The number of the first game after opening, as in games.csv.",
        ),
    ],
    repeat: Annotated[
        int | None,
        typer.Option(
            min=0, metavar="N", help="As in games.csv, if several games have that number."
        ),
    ] = None,
    archive: ArchiveOption = None,
    json: JsonOption = False,
) -> None:
    """Say which game a table opened with. Earlier ones are test games."""
    _make(lambda opened: decide.open_at(opened, table, game, repeat), archive, json)


@app.command(epilog=examples("oracle decide bench t9c41"))
def bench(table: TableArgument, archive: ArchiveOption = None, json: JsonOption = False) -> None:
    """Mark all of a table's games so far as test games."""
    _make(lambda opened: decide.open_at(opened, table, None), archive, json)


@app.command(epilog=examples("oracle decide move 4 t9c41"))
def move(
    stint: Annotated[int, typer.Argument(metavar="STINT", help="From `oracle verify --ledger`.")],
    table: TableArgument,
    archive: ArchiveOption = None,
    json: JsonOption = False,
) -> None:
    """Move a stint to the table where it was really played.

    A stint is a run of games on one Pico, between restores.
    """
    _make(lambda opened: decide.move(opened, stint, table), archive, json)


def _make(act: Callable[[Connection], Decision], archive: Path | None, json: bool) -> None:
    with open_archive(archive_file(archive)) as opened:
        decision = act(opened)
        ledgers = read_ledgers(opened)
        questions = open_questions(opened, ledgers)
    if json:
        print_result(decision)
    else:
        print(decision_line(decision))
    for each in ledgers:
        if each.owed.total > 0 and not (each.table.became or each.doubtful):
            short = f"Table {each.table.label} is short of {each.owed.total:,} points."
            say(f"{short} Connect it, and run `oracle restore`.")
    say_questions(questions)


def _state(decision: Decision) -> str:
    return "undone" if decision.undone else "in force"
