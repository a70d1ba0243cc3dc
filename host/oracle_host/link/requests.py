"""Each thing that a table can be asked, with its answer decoded."""

import json
import struct
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from oracle.link import codec
from oracle.store import checkpoint
from oracle.store.checkpoint import Checkpoint
from oracle.store.records import FAULT, Note
from oracle_host.errors import OracleError
from oracle_host.link import table_id
from oracle_host.link.connection import Connection

VIRTUAL_BOARD = "virtual"
SWITCHES = ("left", "right", "service")


@dataclass(frozen=True)
class Status:
    """docs/protocol.md describes the fields."""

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
    noisy: Sequence[bool] = (False, False, False)

    @property
    def table(self) -> str:
        return table_id.spelled(self.totals.table)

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
