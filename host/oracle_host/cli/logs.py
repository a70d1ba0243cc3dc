"""`oracle pull` and `oracle verify`."""

import time
from dataclasses import astuple
from typing import TYPE_CHECKING, Annotated

import typer

from oracle_host.cli.options import ArchiveOption, JsonOption, PortOption, examples
from oracle_host.cli.output import counted, print_json, print_result, print_table, progress, say
from oracle_host.cli.records import decision_line, print_health, say_questions, say_upgraded
from oracle_host.errors import UNHEALTHY_EXIT_CODE

if TYPE_CHECKING:
    from oracle_host.archive.ledger import Ledger
    from oracle_host.archive.reconcile import Reconciliation

app = typer.Typer()


@app.command(epilog=examples("oracle pull", "oracle pull --port socket://127.0.0.1:7777"))
def pull(
    port: PortOption = None,
    archive: ArchiveOption = None,
    trust_date: Annotated[
        bool,
        typer.Option(
            "--trust-date", help="Use this computer's date, even if it disagrees with the table's."
        ),
    ] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Exit with code 4 if the table needs attention.")
    ] = False,
    json: JsonOption = False,
) -> None:
    """Copy the table's new games to the archive, and show its health."""
    from oracle_host.technician.connected import connect

    with connect(port, say_upgraded) as table, progress("Pulling") as report:
        done = table.pull(archive, trust_date, report)
    details = done.details
    say(f"Archive: {done.archive}")
    if not details.date_is_sound:
        say(_date_warning(details.pull.at, details.pull.trusted_time))
    if details.clashes:
        games = counted(details.clashes, "game")
        say(
            f"{games} reused an archived game's number. All are kept. "
            "Run `oracle status` to see whether the table has lost points."
        )
    for decision in details.decisions:
        say(decision_line(decision))
    say_questions(done.questions)
    if json:
        print_result(done)
    else:
        table_name = f"{done.name} ({done.table})" if done.name else done.table
        print(f"Pulled {counted(done.new_games, 'new game')} from table {table_name}.")
        for gap in done.missed:
            print(
                f"Games {gap.first:,} to {gap.last:,} were overwritten or damaged before this pull."
            )
        print_health(done.problems)
    if check and done.problems:
        raise typer.Exit(UNHEALTHY_EXIT_CODE)


def _date_warning(computers_time: int, last_known: int | None) -> str:
    from oracle_host.technician.clock import is_a_date

    unused = "The pull dated no games, and the table's clock was left alone."
    if last_known is None or not is_a_date(computers_time):
        return f"This computer's date is wrong. {unused} Correct it, and pull again."
    today, known = (
        time.strftime("%Y-%m-%d %H:%M", time.localtime(t)) for t in (computers_time, last_known)
    )
    return (
        f"This computer says {today}, but the table's last known time is {known}, so one date is "
        f"wrong. {unused} If the computer is right, run `oracle pull --trust-date`."
    )


@app.command(epilog=examples("oracle verify", "oracle verify --archive museum.sqlite --json"))
def verify(
    archive: ArchiveOption = None,
    ledger: Annotated[
        bool, typer.Option("--ledger", help="List every change to each score.")
    ] = False,
    json: JsonOption = False,
) -> None:
    """Replay the archive's games, and account for every point."""
    from oracle_host.curator import tasks
    from oracle_host.curator import verify as verifying

    with progress("Replaying") as report:
        verdict = tasks.verify(archive, report, say_upgraded)
    if json:
        print_json(verifying.summary(verdict))
    else:
        games = counted(verdict.games, "game")
        print(f"Replayed {games}: {verdict.mismatches:,} broke the machine's rule.")
        for mismatch in verdict.first_mismatches:
            print(f"  Game {mismatch.game} of {mismatch.table}: {mismatch.cause}.")
        if verdict.unchecked:
            print(
                f"{verdict.unchecked:,} could not be replayed: their crowd table is not archived."
            )
        if verdict.clashes:
            print(f"{counted(verdict.clashes, 'game')} reused a number. All are kept.")
        for each, table in zip(verdict.ledgers, verdict.tables, strict=True):
            print(f"\nTable {table.table}: {_conclusion(each, table)}")
            if ledger:
                _print_entries(each)
            _print_sum(each)
        say_questions(verdict.questions, print)
    if not verdict.sound:
        raise typer.Exit(1)


def _conclusion(ledger: "Ledger", table: "Reconciliation") -> str:
    from oracle_host.archive.questions import loss_is_in_doubt

    if table.score_lost:
        return "its score could not be read. Run `oracle restore`."
    if table.owed:
        lost = counted(table.owed.total, "point")
        if loss_is_in_doubt(ledger):
            return f"DOES NOT RECONCILE. It is short of {lost}. Settle the question below."
        return f"DOES NOT RECONCILE. It has lost {lost}. Run `oracle restore` to give them back."
    if not table.explained:
        return (
            "DOES NOT RECONCILE. Its games do not add up to its score, so the archive was "
            "altered or damaged. Put back a backup."
        )
    agreed = (
        "score and logs agree to the point"
        if ledger.only_logged
        else "every point is accounted for"
    )
    return f"{agreed}." + (f" Its Pico is now table {table.became}." if table.became else "")


def _print_sum(ledger: "Ledger") -> None:
    from oracle_host.archive.ledger import KINDS, LOGGED

    lines = [(KINDS[kind], p) for kind, p in ledger.totals.items() if p or kind == LOGGED]
    rows = [
        (name, f"{points.player:,}", f"{points.machine:,}", f"{points.total:,}")
        for name, points in [*lines, ("Total on the table", ledger.shown)]
    ]
    print_table(("Points", "Player", "Machine", "Both"), rows, ("Player", "Machine", "Both"))


def _print_entries(ledger: "Ledger") -> None:
    from oracle_host.archive.ledger import KINDS

    columns = ("Stint", "From game", "Points", "Games", "Player", "Machine")
    rows = [
        (
            e.stint,
            e.first_game,
            KINDS[e.kind],
            e.games or "",
            *(f"{p:+,}" for p in astuple(e.points)),
        )
        for e in ledger.entries
    ]
    print_table(columns, rows, set(columns) - {"Points"})
    print()
