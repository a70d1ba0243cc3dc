"""Cuts the power at each flash operation, and checks what the real firmware makes of it.

    python -m tests.support.power_cuts --cuts 100000 --seed 1

A trial plays a game across a rollover and is cut at one chosen operation. Its recovery is then
cut too, several times over. After every cut, the score and the log must be what was shown.
"""

import argparse
from collections import Counter
from functools import cache, lru_cache
from random import Random

from oracle import checksum
from oracle.display import palette
from oracle.display.canvas import wiring
from oracle.drive import SLOT_COUNT
from oracle.link import codec
from oracle.store import marks, page, records
from oracle_host.link import requests
from oracle_host.virtual.flash import Flash
from tests.support import stores
from tests.support.bench import PANEL_PINS, RESULT_MS, Bench

LENGTH = 20
CUTS_A_TRIAL = 8
OPERATIONS_OF_A_RECOVERY = 42  # a slot and the journal take 17 each; then come presses
_FLARE = palette.colours(False, 80)[palette.BLUE] & 0xFF
_BLUE_OF_PRESS = {
    s: 3 * wiring("top-left", "snake-columns")[x] + 2 for s, x in zip("LR", (0, 31), strict=True)
}


@cache
def beginning(name):
    """The flash that a trial starts from."""
    if name == "new table":
        return Flash()
    before = {"first rollover": (1, LENGTH), "growing page": (40, 100), "fresh page": (130, LENGTH)}
    flash = stores.flash_with(*before[name]) if name in before else stores.wrapped_log(2)
    return stores.on_the_brink(flash, LENGTH)


BEGINNINGS = ("new table", "first rollover", "growing page", "fresh page", "wrapped log")


@lru_cache(maxsize=400)
def _games_in(slot):
    if not checksum.holds(slot):
        return {}
    entries = records.unpack(page.head(slot).records(slot))
    return {
        e.number: (bytes(e.moves), e.ending) for e in entries if isinstance(e, records.GameRecord)
    }


def _pages(flash):
    slots = (bytes(flash.cells[stores.slot_at(number)]) for number in range(SLOT_COUNT))
    return [_games_in(slot) for slot in slots if slot[0] != 0xFF]


def _newest_page(flash):
    slots = (bytes(flash.cells[stores.slot_at(number)]) for number in range(SLOT_COUNT))
    return max(map(_page_number, slots))


@lru_cache(maxsize=400)
def _page_number(slot):
    return page.place(slot)[1] if checksum.holds(slot) else 0


def _journal_games(table, status):
    journal = requests.read(table.link, codec.JOURNAL, 0, status.journal_used)
    return _games_in_journal(journal)


@lru_cache(maxsize=8)
def _games_in_journal(journal):
    entries = marks.read(journal, marks.header(journal).next_game)
    return {e.number: (bytes(e.moves), e.ending) for e in entries}


class Trial:
    def __init__(self, start, chance):
        self.chance = chance
        self.table = Bench(stores.copy_of(start), chance.getrandbits(30), GAME_LENGTH=LENGTH)
        status = self.table.status()
        self.score = [status.totals.player_points, status.totals.machine_points]
        self.next_game = status.totals.next_game
        self.old_pages = sorted(filter(None, _pages(start)), key=min)
        self.old_newest = _newest_page(start)
        self.games = dict(_journal_games(self.table, status))
        self.moves = bytearray()  # shown, of the game in play
        self.unshown = None  # pressed as the power went: it may count or not
        self.table.wires.on_frame = self._see

    def play_until_cut(self, operations, tear=None):
        self.table.flash.cut_power_after(operations, tear or self.chance)
        if self.chance.random() < 0.05:
            self.table.wait(5200)  # long enough for a repair to start by itself
        while self.table.pico.powered:
            self._press(self.chance.choice("LR"))
            if len(self.moves) == LENGTH:
                self.table.wait(RESULT_MS)
                if self.table.pico.powered:
                    self._close_game(records.FINISHED)

    def check_recovery(self):
        operations = self.table.flash.operations
        self.table.power_on()
        status = self.table.status()
        assert self.table.flash.operations == operations, "start-up wrote to flash"
        pages = [*_pages(self.table.flash), _journal_games(self.table, status)]
        logged = next((p[self.next_game] for p in pages if self.next_game in p), (b"", None))
        if self.unshown is not None and len(logged[0]) > len(self.moves):
            self._count(self.unshown)
        self.unshown = None
        if self.moves:
            self._close_game(logged[1] if len(self.moves) == LENGTH else records.INTERRUPTED)
        totals = status.totals
        assert [totals.player_points, totals.machine_points] == self.score, "the score is wrong"
        assert totals.next_game == self.next_game and not totals.score_lost
        self._check_log(pages)

    def _check_log(self, pages):
        recent = {}
        untouched = {id(p) for p in pages} & {id(p) for p in self.old_pages}
        for games in pages:
            if id(games) not in untouched:
                assert all(recent.setdefault(n, game) == game for n, game in games.items())
        assert self.games.items() <= recent.items(), "a game is missing or wrong"
        assert max(recent, default=0) < self.next_game, "the log has a game that nobody played"
        # The oldest pages go only to make room: for each new one, and for the slot being written.
        new_pages = _newest_page(self.table.flash) - self.old_newest
        may_go = max(0, len(self.old_pages) + new_pages + 1 - SLOT_COUNT)
        for games in self.old_pages[may_go:]:
            if id(games) not in untouched:
                kept = any(games.items() <= p.items() for p in pages)
                assert kept, "an older game was lost"

    def _press(self, side):
        table = self.table
        self.side = side
        self.unshown = records.move(side == "R", table.pico.table.play.game.sealed)
        table.hold(side)
        while self.unshown is not None and table.pico.powered:
            table.run(20)
        table.hold(side, False)
        table.wait(110)

    def _see(self, pin, data):
        awaited = self.unshown is not None and pin == PANEL_PINS[3]
        if awaited and data[_BLUE_OF_PRESS[self.side]] == _FLARE:
            self._count(self.unshown)
            self.unshown = None

    def _count(self, move):
        self.moves.append(move)
        self.score[move >> 1 == move & 1] += 1

    def _close_game(self, ending):
        self.games[self.next_game] = (bytes(self.moves), ending)
        self.next_game += 1
        self.moves = bytearray()


def damage_in(flash):
    """What a cut has left half done."""
    journal = bytes(flash.cells[:4096])
    header = marks.header(journal)
    slots = [bytes(flash.cells[stores.slot_at(number)]) for number in range(SLOT_COUNT)]
    marked = [slot for slot in slots if slot[0] != 0xFF]
    newest = max((page.place(slot)[0] for slot in marked if _games_in(slot)), default=0)
    if any(not checksum.holds(slot) for slot in marked):
        return "torn slot"
    if header is None:
        return "no journal"
    if header.sequence < newest:
        return "journal already in a slot"
    symbols = journal[marks.HEADER_SIZE :].rstrip(b"\xff")
    return "torn symbol" if any(byte.bit_count() != 4 for byte in symbols[-9:]) else "none"


def run(name, cuts, seed):
    """Counts the cuts by their damage. The first cut of each trial sweeps every operation."""
    start, made = beginning(name), Counter()
    span = 3 + LENGTH + OPERATIONS_OF_A_RECOVERY
    for number in range(-(-cuts // CUTS_A_TRIAL)):
        chance = Random(f"{name} {seed} {number}")
        trial = Trial(start, chance)
        try:
            for cut in range(CUTS_A_TRIAL):
                later = chance.randrange(chance.choice((4, OPERATIONS_OF_A_RECOVERY)))
                trial.play_until_cut(later if cut else number % span)
                made[damage_in(trial.table.flash)] += 1
                trial.check_recovery()
        except AssertionError as failure:
            raise AssertionError(f"{name}, seed {seed}, trial {number}: {failure}") from failure
        finally:
            trial.table.pico.power_off()
    return made


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuts", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for name in BEGINNINGS:
        made = run(name, arguments.cuts // len(BEGINNINGS), arguments.seed)
        print(f"{name}: {made.total()} cuts, none wrong", flush=True)
