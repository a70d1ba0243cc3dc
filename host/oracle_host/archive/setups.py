"""What makes a Pico into one particular table: its settings, its words and its crowd table."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from oracle.settings import KEYS, default
from oracle_host.archive.database import open_archive
from oracle_host.archive.pulls import LAST_OF_A_PICO, Pull, last_pull
from oracle_host.archive.tables import labels, named_table, read_tables
from oracle_host.errors import BadInputError
from oracle_host.files.places import archive_file


@dataclass(frozen=True)
class Setup:
    table: str
    label: str
    settings: dict[str, str]
    crowd: bytes  # empty for the shipped one
    words: bytes  # the Pico's words file; empty for English

    @classmethod
    def at(cls, pull: Pull) -> "Setup":
        return cls(pull.table_id, pull.label, json.loads(pull.settings), pull.crowd, pull.words)


def read_setup(archive: str | Path | None, table: str) -> Setup:
    with open_archive(archive_file(archive)) as opened:
        return Setup.at(named_table(opened, table).pull)


def setup_of(archive: sqlite3.Connection, table: str | None) -> Setup | None:
    """With no `table`, the only real one's. A spare counts only if no table is in use."""
    if table:
        return Setup.at(named_table(archive, table).pull)
    found = [each for each in read_tables(archive) if not (each.became or each.virtual)]
    found = [each for each in found if each.in_use] or found
    if len(found) > 1:
        raise BadInputError(
            f"The archive has several tables: {labels(found)}. Choose with --table."
        )
    return Setup.at(found[0].pull) if found else None


def inherit(pull: Pull, before: Pull) -> Pull:
    """Keeps what the table had, wherever a replacement Pico still has only the default."""
    open_keys = before.lacking.split() if before.pico == pull.pico else [*KEYS, "crowd", "words"]
    own, had = (
        json.loads(p.settings) | {"crowd": p.crowd, "words": p.words} for p in (pull, before)
    )
    defaults = {key: default(key) for key in KEYS} | {"crowd": b"", "words": b""}
    lacking = [k for k in open_keys if own.get(k) == defaults.get(k) != had.get(k, own.get(k))]
    kept = own | {key: had[key] for key in lacking}
    crowd, words = kept.pop("crowd"), kept.pop("words")
    settings = json.dumps(kept, sort_keys=True)
    return replace(pull, settings=settings, crowd=crowd, words=words, lacking=" ".join(lacking))


def update_settings(
    archive: sqlite3.Connection, pico: str, table: str, changes: Mapping[str, str]
) -> None:
    """A table's last pull holds its settings as they were last known."""
    if pull := last_pull(archive, pico, table):
        settings = json.dumps(json.loads(pull.settings) | dict(changes), sort_keys=True)
        lacking = " ".join(key for key in pull.lacking.split() if key not in changes)
        update = f"UPDATE pulls SET settings = ?, lacking = ? WHERE {LAST_OF_A_PICO}"
        archive.execute(update, (settings, lacking, pico, table))
