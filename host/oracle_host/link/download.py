"""Copies a table's log as it was at one moment, though visitors play on."""

from collections.abc import Callable
from dataclasses import dataclass

from oracle import checksum
from oracle.drive import SLOT_COUNT, SLOT_SIZE
from oracle.link import codec
from oracle.store import marks, page, records
from oracle.store.records import GameRecord, Note
from oracle_host.errors import OracleError
from oracle_host.link import requests
from oracle_host.link.connection import Connection, RefusedError
from oracle_host.link.requests import Status

ATTEMPTS = 5

# Given a table and a range of game numbers, whether anything from that range is wanted.
Wanted = Callable[[str, int, int], bool]
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Download:
    status: Status
    entries: list[GameRecord | Note]  # oldest first; a game may be there twice


def download(link: Connection, wanted: Wanted, progress: Progress) -> Download:
    slots: dict[bytes, bytes] = {}  # by their heads, so that another attempt rereads little
    for _ in range(ATTEMPTS):
        before = requests.status(link)
        journal = requests.read(link, codec.JOURNAL, 0, before.journal_used)
        logged = _read_slots(link, before, wanted, slots, progress) if before.installed else []
        after = requests.status(link)
        start = marks.header(journal)
        if start and _era(before) == _era(after):
            entries = [*logged, *marks.read(journal, start.next_game)]
            over = [e for e in entries if isinstance(e, Note) or e.number < before.next_to_end]
            return Download(before, over)
    raise OracleError("The table keeps restarting, so nothing was pulled. Run `oracle status`.")


def _era(status: Status) -> tuple[int, int]:
    """Between restarts and rollovers, the slots stay as they are and the journal only grows."""
    return status.boot, status.totals.sequence


def _read_slots(
    link: Connection, status: Status, wanted: Wanted, known: dict[bytes, bytes], progress: Progress
) -> list[GameRecord | Note]:
    pages = []
    for slot in range(SLOT_COUNT):
        progress(slot, SLOT_COUNT)
        head = _read(link, slot, page.HEAD_SIZE)
        found = page.head(head)
        if found is None or found.totals.table != status.totals.table:
            continue
        if not wanted(status.table, found.first_game, found.totals.next_game):
            continue
        data = known.get(head) or _read(link, slot, SLOT_SIZE)
        if checksum.holds(data) and data.startswith(head):
            known[head] = data
            pages.append((found.totals.sequence, list(records.unpack(found.records(data)))))
    return [entry for _, entries in sorted(pages, key=lambda p: p[0]) for entry in entries]


def _read(link: Connection, slot: int, size: int) -> bytes:
    try:
        return requests.read(link, codec.SLOTS, slot * SLOT_SIZE, size)
    except RefusedError:
        return b""  # an unreadable slot costs only its own games
