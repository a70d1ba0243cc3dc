"""Copies a table's log as it was at one moment, though visitors play on."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from oracle import checksum
from oracle.drive import SLOT_COUNT, SLOT_SIZE
from oracle.link import codec
from oracle.store import marks, page, records
from oracle.store.records import GameRecord, Note
from oracle_host.archive.database import Progress
from oracle_host.errors import OracleError
from oracle_host.link import requests
from oracle_host.link.connection import Connection, RefusedError
from oracle_host.link.requests import Status

ATTEMPTS = 5


@dataclass(frozen=True)
class LogPage:
    head: page.Page
    fingerprint: bytes  # the same only for a slot with the same bytes
    entries: list[GameRecord | Note]  # empty if the page was skipped


@dataclass(frozen=True)
class Log:
    status: Status
    pages: list[LogPage]  # oldest first
    journal: list[GameRecord | Note]  # without the game in play

    @property
    def entries(self) -> list[GameRecord | Note]:
        return [*(entry for each in self.pages for entry in each.entries), *self.journal]


Skip = Callable[[page.Page, bytes], bool]  # given a page's head and its fingerprint


def read_log(link: Connection, skip: Skip, progress: Progress) -> Log:
    slots: dict[bytes, bytes] = {}  # by their heads, so that another attempt rereads little
    for _ in range(ATTEMPTS):
        before = requests.status(link)
        journal = requests.read(link, codec.JOURNAL, 0, before.journal_used)
        pages = _read_pages(link, before, skip, slots, progress) if before.installed else []
        progress(1, 1)
        after = requests.status(link)
        start = marks.header(journal)
        if start and _log_generation(before) == _log_generation(after):
            entries = marks.read(journal, start.next_game)
            over = [e for e in entries if isinstance(e, Note) or e.number < before.next_to_end]
            return Log(before, pages, over)
    raise OracleError("The table keeps restarting, so nothing was pulled. Run `oracle status`.")


def _log_generation(status: Status) -> tuple[int, int]:
    """Between restarts and rollovers, the slots stay as they are and the journal only grows."""
    return status.boot, status.totals.sequence


def _read_pages(
    link: Connection, status: Status, skip: Skip, known: dict[bytes, bytes], progress: Progress
) -> list[LogPage]:
    """A page is written to a new slot each time it grows. Its newest whole copy counts."""
    copies: defaultdict[int, list[tuple[page.Page, bytes, int]]] = defaultdict(list)
    for slot in range(SLOT_COUNT):
        progress(slot, 2 * SLOT_COUNT)
        head = _read(link, slot, page.HEAD_SIZE)
        found = page.head(head)
        if found and found.totals.table == status.totals.table:
            copies[found.number].append((found, head, slot))
    pages = []
    for done, of_a_page in enumerate(copies.values()):
        progress(len(copies) + done, 2 * len(copies))
        for found, head, slot in sorted(of_a_page, key=lambda copy: -copy[0].totals.sequence):
            fingerprint = head + _read(link, slot, checksum.SIZE, SLOT_SIZE - checksum.SIZE)
            if skip(found, fingerprint):
                pages.append(LogPage(found, fingerprint, []))
                break
            data = known.get(head) or _read(link, slot, SLOT_SIZE)
            if checksum.holds(data) and data.startswith(head):
                known[head] = data
                entries = list(records.unpack(found.records(data)))
                pages.append(LogPage(found, head + data[-checksum.SIZE :], entries))
                break
    return sorted(pages, key=lambda each: each.head.totals.sequence)


def _read(link: Connection, slot: int, size: int, offset: int = 0) -> bytes:
    try:
        return requests.read(link, codec.SLOTS, slot * SLOT_SIZE + offset, size)
    except RefusedError:
        return b""  # an unreadable slot costs only its own games
