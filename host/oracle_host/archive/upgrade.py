"""Brings an archive of an earlier version up to this one, inside the caller's transaction."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from oracle_host.archive import stints, version_1
from oracle_host.archive.schema import create_tables


def upgrade(archive: sqlite3.Connection) -> None:
    if archive.execute("PRAGMA user_version").fetchone() == (1,):
        version_1.rebuild(archive)
    else:
        _extend_version_2(archive)
    # A restore then copied the table's id, so a new Pico shows only in the score that it had.
    known = stints.read_stints(archive)
    for at, stint in enumerate(known):
        ends = [earlier.end for earlier in known[:at] if earlier.pico == stint.pico]
        had = stints.Moment(stint.start.next_game, stint.replaced)
        its_own = any(end.score == had.score or end.could_lead_to(had) for end in ends)
        if stint.cause == stints.RESTORE and ends and not its_own:
            stints.save_stint(archive, replace(stint, took_over=True))


def _extend_version_2(archive: sqlite3.Connection) -> None:
    """It lacks only the last columns of some tables."""
    with closing(sqlite3.connect(":memory:")) as model:
        create_tables(model)
        for table in "games", "stints", "decisions", "pulls":
            query = (
                f"SELECT name, type, ifnull(dflt_value, 'NULL') FROM pragma_table_info('{table}')"
            )
            present = len(archive.execute(query).fetchall())
            for name, kind, default in model.execute(query).fetchall()[present:]:
                archive.execute(f"ALTER TABLE {table} ADD COLUMN {name} {kind} DEFAULT {default}")
    create_tables(archive)
    archive.execute("UPDATE stints SET pico = table_id")
    archive.execute("UPDATE pulls SET pico = table_id")
    archive.execute(
        "UPDATE decisions SET made_by = stint WHERE kind = 'open' AND (stint, game) IN (SELECT id,"
        " first_game FROM stints WHERE cause = 'restore' AND start_player + start_machine = 0)"
    )
