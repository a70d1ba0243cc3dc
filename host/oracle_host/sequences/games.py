"""The table's own games: from an archive, or from the games.csv that was exported from one."""

from collections.abc import Iterator
from pathlib import Path

from oracle_host.errors import BadInputError
from oracle_host.sequences.alphabets import PRESSES
from oracle_host.sequences.columns import Table
from oracle_host.sequences.header import Records
from oracle_host.sequences.notes import Notes
from oracle_host.sequences.options import ReadingError
from oracle_host.sequences.symbols import Entry, Row, spelled_in

_AS_SYMBOLS = bytes.maketrans(PRESSES.symbols.encode(), b"\0\1")
# A spreadsheet saves FALSE again in its own language.
_FALSE = ("", "0", "FALSE", "FALSCH", "FAUX", "FALSO", "ONWAAR", "FALSKT")


def archive_rows(path: Path) -> Iterator[Row]:
    """A row a game, one at a time, because an archive has no size limit."""
    from oracle_host.archive.sequences import played_sequences

    for number, (label, presses) in enumerate(played_sequences(path), start=1):
        if presses.strip(PRESSES.symbols):
            raise BadInputError(f"{path}: game {label} is not all L and R. Put back a backup.")
        if presses:
            yield Row(number, label, presses.encode().translate(_AS_SYMBOLS))


def is_export(table: Table) -> bool:
    if {"table", "game", "number", "press"} <= {*table.names}:
        raise ReadingError("it is an export of single presses", "Give the games.csv beside it")
    return {"table", "game", "presses"} <= {*table.names}


def exported(table: Table, records: Records, notes: Notes) -> Iterator[Entry]:
    """The games that their archive would give, unless --where asks for others."""
    response = table.find(table.layout.get("response") or "presses")
    person = table.find(given) if (given := table.layout.get("participant")) else None
    games = [
        (number, cells, dict(zip(table.names, cells, strict=False))) for number, cells in records
    ]
    has_real = any(game.get("virtual", "").upper() in _FALSE for *_, game in games)
    flags = {"bench", *["virtual"] * has_real} - {table.names[at] for at in table.chosen()}
    notes.layouts.append(
        "an export, a game a sequence" + ", without test games" * ("bench" in flags)
    )
    notes.has_games = True
    for number, cells, game in games:
        repeat = f"/{game['repeat']}" if game.get("repeat", "").strip("0") else ""
        label = f"{game['table']}/{game['game']}{repeat}" if person is None else cells[person]
        presses = spelled_in(game.pop(table.names[response]))
        if presses and all(game.get(flag, "").upper() in _FALSE for flag in flags):
            yield Entry(number, presses, game | {"participant": label})
