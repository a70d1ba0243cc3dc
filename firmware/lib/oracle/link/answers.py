"""The requests that are answered at any time, even in the middle of a game."""

from __future__ import annotations

import json
from binascii import hexlify

from oracle import VERSION
from oracle.clock import uptime
from oracle.drive import SLOT_COUNT, SLOT_SIZE
from oracle.link import codec
from oracle.link.codec import fields
from oracle.link.link import BusyError
from oracle.play import PLAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.link.link import Job, Served


def answer(table: Served, kind: int, request: bytes) -> Job:
    if kind == codec.READ:
        yield _read(table, *fields(codec.READ_REQUEST, request))
    elif kind == codec.STATUS:
        status = _status(table)
        yield None
        yield json.dumps(status).encode()
    elif kind == codec.SETTINGS:
        yield json.dumps(table.settings.values).encode()
    elif kind == codec.SET:
        from oracle.link import setting

        yield None
        setting.change(table, request)
        yield b""
    elif kind == codec.SET_CLOCK:
        table.clock.set(fields(codec.CLOCK_REQUEST, request))
        yield table.clock.state.encode()
    elif kind not in (codec.RESTORE, codec.PREDICT, codec.SELF_TEST, codec.BOOTLOADER):
        raise ValueError("unknown request")
    elif table.play.phase == PLAY:
        raise BusyError
    else:
        # Rarely needed, and compiling it takes a moment that only an idle table can spare.
        from oracle.link import service

        yield from service.answer(table, kind, request)


def _read(table: Served, area: int, offset: int, size: int) -> bytes:
    if size > codec.MOST_READ or offset > SLOT_COUNT * SLOT_SIZE - size:
        raise ValueError("out of range")
    if area == codec.SLOTS:
        data = bytearray(size)
        if not table.store.slots.read(offset, data):
            raise ValueError("unreadable")
        return bytes(data)
    if area == codec.JOURNAL:
        return bytes(table.store.journal.written()[offset : offset + size])
    if area == codec.CROWD:
        return table.crowd[offset : offset + size]
    if area == codec.WORDS:
        return table.board.words_file(offset, size)
    raise ValueError("unknown area")


def _status(table: Served) -> dict[str, object]:
    store, game, buttons = table.store, table.play.game, table.buttons
    in_play = table.play.phase == PLAY
    fault = store.fault
    return {
        "firmware": VERSION,
        "circuitpython": table.board.circuitpython,
        "board": table.board.name,
        "boot": table.boot_id,
        "uptime": uptime(),
        "first_game_of_boot": table.first_game_of_boot,
        "totals": hexlify(store.totals_now().pack()).decode(),
        "table": hexlify(store.table).decode(),
        "in_play": [game.player_points, game.machine_points] if in_play else None,
        "journal_used": store.journal.used,
        "journal_worn": store.journal.worn,
        "installed": store.slots.present,
        "log_failing": store.log_failing,
        "oldest_game": store.slots.oldest_game,
        "spare_slots": store.slots.spare,
        "damaged_slots": store.slots.damaged,
        "fault": [fault.number, hexlify(fault.data).decode()] if fault else None,
        "restarted_by": table.board.fault.decode(),
        "stuck": [buttons.left.stuck, buttons.right.stuck, buttons.service.stuck],
        "noisy": [buttons.left.noisy, buttons.right.noisy, buttons.service.noisy],
        "held": [buttons.left.held, buttons.right.held, buttons.service.held],
        "clock": table.clock.state,
        "time": table.clock.seconds() if table.clock.state == "set" else None,
        "bad_settings": table.settings.bad,
        "fitted_crowd": bool(table.fitted_crowd),
        "free_heap": table.free_heap,
    }
