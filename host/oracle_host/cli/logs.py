"""`oracle pull` and `oracle verify`."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import typer

from oracle_host.cli.options import ArchiveOption, JsonOption, PortOption, examples
from oracle_host.cli.output import counted, print_json, progress, say

if TYPE_CHECKING:
    from oracle_host.archive.reconcile import Reconciliation

app = typer.Typer()


@app.command(epilog=examples("oracle pull", "oracle pull --port socket://127.0.0.1:7777"))
def pull(port: PortOption = None, archive: ArchiveOption = None, json: JsonOption = False) -> None:
    """Copy the table's new games into the archive. Nothing is erased."""
    from oracle_host.archive.database import open_archive
    from oracle_host.files.places import archive_file
    from oracle_host.link.connection import connect
    from oracle_host.technician import pull as pulling

    path = archive_file(archive)
    with (
        connect(port) as link,
        open_archive(path, create=True) as opened,
        progress("Pulling") as report,
    ):
        result = pulling.pull(link, opened, report)
    say(f"Archive: {path}")
    if not result.date_is_sound:
        say("This computer's date is wrong or before the last pull's, so it was not used.")
    if result.clashes:
        games = counted(result.clashes, "game")
        say(f"{games} reused an archived game's number. They are kept; run `oracle status`.")
    if json:
        print_json(
            {
                "table": result.status.table,
                "virtual": result.status.virtual,
                "new_games": result.new_games,
                "missed_games": result.missed_games,
                "missed": [{"first": gap[0], "last": gap[-1]} for gap in result.missed],
                "archive": str(path),
            }
        )
        return
    print(f"Pulled {counted(result.new_games, 'new game')} from table {result.status.table}.")
    for gap in result.missed:
        print(f"Games {gap[0]:,} to {gap[-1]:,} were overwritten or damaged before this pull.")


@app.command(epilog=examples("oracle verify", "oracle verify --archive museum.sqlite --json"))
def verify(archive: ArchiveOption = None, json: JsonOption = False) -> None:
    """Replay the archive's games, and reconcile the score."""
    from oracle_host.archive.database import open_archive
    from oracle_host.curator import verify as verifying
    from oracle_host.files.places import archive_file

    with open_archive(archive_file(archive)) as opened, progress("Replaying") as report:
        verdict = verifying.verify(opened, report)
    if json:
        tables = [{**asdict(t), "exact": t.exact, "explained": t.explained} for t in verdict.tables]
        reconciled = all(table.explained for table in verdict.tables)
        print_json({**asdict(verdict), "tables": tables, "reconciled": reconciled})
    else:
        print(f"Replayed {counted(verdict.games, 'game')}: {verdict.mismatches:,} broke the rule.")
        for mismatch in verdict.first_mismatches:
            print(f"  Game {mismatch.game} of {mismatch.table}: {mismatch.cause}.")
        if verdict.unchecked:
            print(
                f"{verdict.unchecked:,} could not be replayed: their crowd table is not archived."
            )
        if verdict.clashes:
            print(f"{verdict.clashes:,} more reused another game's number, and are kept as notes.")
        for table in verdict.tables:
            print(f"Table {table.table}: {_reconciliation(table)}.")
    if not verdict.sound:
        raise typer.Exit(1)


def _reconciliation(table: "Reconciliation") -> str:
    if table.score_lost:
        return "its score could not be read. Run `oracle restore`"
    score = f"Player {table.player_points:,}, Machine {table.machine_points:,}"
    if table.exact:
        return f"{score}, exactly what its games add up to"
    points = table.unlogged_player_points + table.unlogged_machine_points
    missing = counted(table.missing_games, "missing game")
    if table.explained:
        return f"{score}, of which {points:,} points are from {missing}"
    return (
        f"{score} DOES NOT RECONCILE: it differs from its games by "
        f"{table.unlogged_player_points:+,} and {table.unlogged_machine_points:+,}, with {missing}"
    )
