"""`oracle verify`."""

from dataclasses import astuple
from typing import Annotated

import typer

from oracle_host.archive.ledger import KINDS, LOGGED, OVERWRITTEN, Ledger
from oracle_host.archive.reconcile import Reconciliation
from oracle_host.cli.options import ArchiveOption, JsonOption, examples
from oracle_host.cli.output import counted, print_json, print_table, progress
from oracle_host.cli.records import say_questions

app = typer.Typer()


@app.command(epilog=examples("oracle verify", "oracle verify --archive museum.sqlite --json"))
def verify(
    archive: ArchiveOption = None,
    ledger: Annotated[
        bool, typer.Option("--ledger", help="List every change to each score.")
    ] = False,
    json: JsonOption = False,
) -> None:
    """Replay the archive's games, and account for every point."""
    from oracle_host.curator import verify as verifying

    with progress("Replaying") as report:
        verdict = verifying.verify(archive, report)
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
            print(f"\nTable {each.table.label}: {_conclusion(each, table)}")
            if ledger:
                _print_entries(each)
            _print_sum(each)
        say_questions(verdict.questions, print)
    if not verdict.sound:
        raise typer.Exit(1)


def _conclusion(ledger: Ledger, table: Reconciliation) -> str:
    if table.score_lost:
        return "its score could not be read. Run `oracle restore`."
    if table.owed:
        lost = counted(table.owed.total, "point")
        if ledger.doubtful:
            return f"DOES NOT RECONCILE. It is short of {lost}. Settle the question below."
        return f"DOES NOT RECONCILE. It has lost {lost}. Run `oracle restore` to give them back."
    if not table.explained:
        return (
            "DOES NOT RECONCILE. Its games do not add up to its score, so the archive was "
            "altered or damaged. Put back a backup."
        )
    found = "score and logs agree to the point."
    if overwritten := ledger.games(OVERWRITTEN):
        found = (
            f"no loss was found, but {counted(overwritten, 'game')} never reached the archive. "
            "Their points are the table's own count, which cannot be checked."
        )
    elif not ledger.only_logged:
        found = "every point is accounted for."
    return found + (f" Its Pico now serves table {table.became}." if table.became else "")


def _print_sum(ledger: Ledger) -> None:
    lines = [(KINDS[kind], p) for kind, p in ledger.totals.items() if p or kind == LOGGED]
    rows = [
        (name, f"{points.player:,}", f"{points.machine:,}", f"{points.total:,}")
        for name, points in [*lines, ("Total on the table", ledger.shown)]
    ]
    print_table(("Points", "Player", "Machine", "Both"), rows, ("Player", "Machine", "Both"))


def _print_entries(ledger: Ledger) -> None:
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
