"""Until install/ uses setups.py."""

import sqlite3

from oracle_host.archive import tables
from oracle_host.archive.crowds import keep_crowd
from oracle_host.archive.pulls import Pull

__all__ = ["Pull", "keep_crowd", "last_pulls", "named_table"]


def last_pulls(archive: sqlite3.Connection) -> dict[str, Pull]:
    return {table.id: table.pull for table in tables.read_tables(archive)}


def named_table(archive: sqlite3.Connection, name: str) -> str:
    return tables.named_table(archive, name).id
