"""The technician's requests, which are taken only between games."""

from __future__ import annotations

from adafruit_ticks import ticks_ms
from micropython import const

from oracle import machines
from oracle.link import codec
from oracle.link.codec import fields
from oracle.link.link import BusyError
from oracle.play import PLAY
from oracle.store import checkpoint
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.link.link import Job, Served

_FAREWELL_MS = const(200)  # for the answer to leave before USB goes down


def answer(table: Served, kind: int, request: bytes) -> Job:
    if kind == codec.RESTORE:
        _restore(table, request)
        yield b""
    elif kind == codec.PREDICT:
        yield from _predict(table, request)
    elif kind == codec.SELF_TEST:
        table.start_self_test()
        yield b""
    else:
        yield b""
        began = ticks_ms()
        while within(_FAREWELL_MS, began, ticks_ms()):
            yield None
        if table.play.phase != PLAY:
            table.board.enter_bootloader()


def _restore(table: Served, request: bytes) -> None:
    """Refused if a game has been played since the host pulled, so that none is lost."""
    store, next_game = table.store, table.store.totals.next_game
    (expected_game,) = fields("<I", request[:4])
    new = checkpoint.unpack(request[4:])
    if new is None:
        raise ValueError("not a checkpoint")
    if expected_game != next_game:
        raise BusyError
    if new.next_game < next_game and new.table == store.table:
        raise ValueError("game numbers cannot go back")
    if not store.restore(new):
        raise ValueError("the table cannot save")
    table.first_game_of_boot = new.next_game
    table.show_lifetime_score()


def _predict(table: Served, request: bytes) -> Job:
    """Plays the given moves on a machine of its own, and answers with its odds before each."""
    if not request or request[0] >= len(machines.NAMES):
        raise ValueError("unknown machine")
    machine = machines.create(machines.NAMES[request[0]], table.crowd)
    odds = bytearray()
    for move in request[1:]:
        yield None
        odds.append(machine.odds())
        machine.learn(move & 1, move >> 1 & 1)
    yield bytes(odds)
