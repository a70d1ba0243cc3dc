"""A Pico that is only the firmware's store, so that a pull takes milliseconds."""

import json
import struct
from itertools import count

from oracle.link import codec
from oracle.machines.machine import toss
from oracle.machines.notebook import Notebook
from oracle.store import checkpoint, page, records
from oracle_host.link.connection import RefusedError
from oracle_host.link.download import read_log
from oracle_host.virtual.flash import SLOTS, Flash
from tests.support import stores

PAGE_BYTES = 120  # about seven games, so that a short test fills many pages
LONGEST_GAME = 16


class Pico:
    """It is its own link. Each game spells a serial number, so no two are alike."""

    def __init__(self, seed, serials=None):
        self.flash, self._seeds = Flash(), count(1000 * seed)
        self._serials = serials or count(1000 * seed)
        self.power_on()

    def power_on(self):
        self.store = stores.open_store(self.flash, LONGEST_GAME, next(self._seeds))
        self.store.make_ready.__globals__["page"].CAPACITY = PAGE_BYTES
        self.store.make_ready()
        self._boot = next(self._seeds)

    @property
    def id(self):
        return "t" + self.store.totals.table.hex()

    @property
    def table(self):
        return "t" + self.store.table.hex()

    @property
    def log(self):
        return read_log(self, lambda *_: False, lambda *_: None).entries

    @property
    def score(self):
        return self.store.totals.player_points, self.store.totals.machine_points

    @property
    def origin_slot(self):
        pages = stores.pages_in(self.flash)
        origins = [slot for slot in pages if page.origin(self.flash.cells[stores.slot_at(slot)])]
        return max(origins, key=lambda slot: pages[slot].totals.sequence, default=None)

    def play(self, games):
        """Returns each game's presses."""
        played = [f"{next(self._serials):016b}" for _ in range(games)]
        for bits in played:
            notebook = Notebook()
            self.store.start_game(1, False)
            for press in map(int, bits):
                guess = toss(notebook.odds(), 0)
                self.store.add_move(press, guess)
                notebook.learn(press, guess)
            self.store.end_game(records.FINISHED, 300)
        self.store.make_ready()
        return [bits.replace("0", "L").replace("1", "R") for bits in played]

    def take_id(self, table, score, next_game):
        """A restore as firmware 1.0 and 1.1 made it: the id is copied, and there is no origin."""
        totals = checkpoint.Checkpoint(bytes.fromhex(table[1:]))
        totals.player_points, totals.machine_points = score
        totals.next_game, totals.sequence = next_game, self.store.totals.sequence + 1
        newest, buffer = self.store.slots.newest, bytearray(4096)
        new = page.Page(totals, newest.number + 160 if newest else 1, next_game)
        scores = struct.pack(records.RESTORE_DATA, *self.score, *score)
        new.add(buffer, records.Note(next_game, records.RESTORE, scores).pack())
        assert self.store.slots.write(new, buffer)
        self.power_on()

    def wipe_journal(self):
        self.flash.cells[:4096] = b"\xff" * 4096
        self.power_on()

    def overwrite_old_pages(self):
        pages = stores.pages_in(self.flash)
        newest = max((head.number for head in pages.values()), default=0)
        kept = self.origin_slot
        for slot, head in pages.items():
            if head.number < newest and slot != kept:
                self.flash.cells[stores.slot_at(slot)] = b"\xff" * 4096
        self.power_on()

    def ask(self, kind, payload=b"", repeatable=True):
        if kind == codec.READ:
            area, at, size = struct.unpack(codec.READ_REQUEST, payload)
            if area == codec.SLOTS:
                return bytes(self.flash.cells[SLOTS + at : SLOTS + at + size])
            journal = self.store.journal.written()
            return bytes(journal[at : at + size]) if area == codec.JOURNAL else b""
        if kind == codec.RESTORE:
            self._restore(checkpoint.unpack(payload[4:]))
        return json.dumps(
            self._status() if kind == codec.STATUS else {"GAME_LENGTH": "100"}
        ).encode()

    def _restore(self, new):
        if new.table == self.store.table and new.next_game < self.store.totals.next_game:
            raise RefusedError("game numbers cannot go back")
        assert self.store.restore(new)

    def _status(self):
        return {
            **dict.fromkeys(("firmware", "circuitpython", "board", "restarted_by"), ""),
            **dict.fromkeys(("uptime", "oldest_game", "free_heap"), 0),
            **dict.fromkeys(("journal_worn", "log_failing", "fitted_crowd", "damaged_slots"), 0),
            **dict.fromkeys(("stuck", "held"), (False,) * 3),
            "boot": self._boot,
            "table": self.store.table.hex(),
            "bad_settings": (),
            **dict.fromkeys(("in_play", "fault")),
            "first_game_of_boot": self.store.totals.next_game,
            "totals": self.store.totals.pack().hex(),
            "journal_used": self.store.journal.used,
            "spare_slots": 150,
            "installed": True,
            "clock": "absent",
        }
