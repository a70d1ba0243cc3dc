"""Each thing that a table can be asked, with its answer decoded."""

import json
import struct
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from oracle.link import codec
from oracle.store import checkpoint
from oracle.store.checkpoint import Checkpoint
from oracle.store.records import FAULT, Note
from oracle_host.archive.points import Points
from oracle_host.archive.table_id import spelled
from oracle_host.errors import OracleError
from oracle_host.link.connection import Connection, RefusedError

VIRTUAL_BOARD = "virtual"


@dataclass(frozen=True)
class Status:
    """docs/storage.md describes the fields."""

    firmware: str
    circuitpython: str
    board: str
    boot: int
    uptime: int
    first_game_of_boot: int
    totals: Checkpoint
    in_play: list[int] | None
    journal_used: int
    journal_worn: bool
    installed: bool
    log_failing: bool
    oldest_game: int
    spare_slots: int
    damaged_slots: int
    fault: Note | None
    restarted_by: str
    stuck: list[bool]
    held: list[bool]
    clock: str
    bad_settings: list[str]
    fitted_crowd: bool
    free_heap: int
    heard_at: float  # the computer's time
    table: str
    can_continue: bool  # another Pico's table. Firmware before 2.0 would take its id instead
    noisy: Sequence[bool] = (False, False, False)
    time: int | None = None

    @property
    def pico(self) -> str:
        return spelled(self.totals.table)

    @property
    def score(self) -> Points:
        return Points(self.totals.player_points, self.totals.machine_points)

    @property
    def blank(self) -> bool:
        """Whether nothing has been played on the Pico, or restored to it."""
        return self.table == self.pico and self.totals.next_game == 1 and not self.score

    @property
    def virtual(self) -> bool:
        return self.board == VIRTUAL_BOARD

    @property
    def next_to_end(self) -> int:
        """The number of the first game that is not over."""
        return self.totals.next_game - bool(self.in_play)


def status(link: Connection) -> Status:
    fields = json.loads(link.ask(codec.STATUS))
    totals = checkpoint.unpack(bytes.fromhex(fields["totals"]))
    if totals is None:
        raise OracleError(f"The table runs firmware {fields['firmware']}. Update this tool.")
    fault = fields["fault"] and Note(fields["fault"][0], FAULT, bytes.fromhex(fields["fault"][1]))
    named = bytes.fromhex(fields.get("table", ""))
    fields.update(table=spelled(named or totals.table), can_continue=bool(named))
    fields.update(totals=totals, fault=fault, heard_at=time.time())
    return Status(**{name: fields[name] for name in Status.__dataclass_fields__ if name in fields})


def settings(link: Connection) -> dict[str, str]:
    values: dict[str, str] = json.loads(link.ask(codec.SETTINGS))
    return values


def change_settings(link: Connection, changes: Mapping[str, str]) -> None:
    """With no changes, the table goes back to the settings that were installed."""
    link.ask(codec.SET, "\n".join(f"{key}={value}" for key, value in changes.items()).encode())


def read(link: Connection, area: int, offset: int, size: int) -> bytes:
    data = b""
    for at in range(offset, offset + size, codec.MOST_READ):
        piece = min(codec.MOST_READ, offset + size - at)
        data += link.ask(codec.READ, struct.pack(codec.READ_REQUEST, area, at, piece))
    return data


def crowd(link: Connection) -> bytes:
    return read(link, codec.CROWD, 0, codec.MOST_READ)


def words(link: Connection) -> bytes:
    """The words file. Empty for English, which is all that firmware 1.0.0 has."""
    file = b""
    with suppress(RefusedError):
        while piece := read(link, codec.WORDS, len(file), codec.MOST_READ):
            file += piece
    return file


def set_clock(link: Connection) -> None:
    link.ask(codec.SET_CLOCK, struct.pack(codec.CLOCK_REQUEST, *time.gmtime(time.time())[:7]))


def restore(link: Connection, expected_game: int, totals: Checkpoint) -> None:
    link.ask(codec.RESTORE, struct.pack("<I", expected_game) + totals.pack(), repeatable=False)


def predict(link: Connection, machine: int, moves: bytes) -> bytes:
    return link.ask(codec.PREDICT, bytes([machine]) + moves)


def start_self_test(link: Connection) -> None:
    link.ask(codec.SELF_TEST)


def enter_bootloader(link: Connection) -> None:
    link.ask(codec.BOOTLOADER, repeatable=False)
