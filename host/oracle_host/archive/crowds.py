"""The crowd tables that logged games name, kept so that those games can be replayed."""

import sqlite3

from oracle.machines.crowd import SHIPPED, crowd_id


def crowds(archive: sqlite3.Connection) -> dict[int, bytes]:
    """By id."""
    return {crowd_id(SHIPPED): SHIPPED} | dict(archive.execute("SELECT id, data FROM crowds"))


def keep_crowd(archive: sqlite3.Connection, crowd: bytes) -> None:
    archive.execute("INSERT OR IGNORE INTO crowds VALUES (?, ?)", (crowd_id(crowd), crowd))
