"""Life in the gallery, drawn from a seed, with the score, the log and every frame checked.

python -m tests.support.gallery --visits 1200 --seed 1
"""

import argparse
import sqlite3
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from oracle.display import palette
from oracle.link import codec
from oracle_host.archive.database import open_archive
from oracle_host.curator.verify import verify
from oracle_host.technician.pull import pull
from tests.support.bench import QUESTION_MS, RESULT_MS, Bench
from tests.support.watchers import Watcher

HAPPENINGS = (
    *("finisher", "masher", "walk_away", "newcomer", "stuck_switch", "chattering_switch"),
    *("cut", "crash", "long_rest", "pull_in_mid_game"),
    *("noisy_link", "host_stops_reading", "host_vanishes"),
)


class Gallery:
    """Keeps its own account: each press, beside the guess that the peek lamps showed before it."""

    def __init__(self, seed: int, path: Path, archive: sqlite3.Connection):
        self.chance = Random(seed)
        self.path, self.archive = path, archive
        self.table = Bench(seed=seed, BRIGHTNESS=100)
        self.watcher = Watcher(palette.full_level(False)).watch(self.table)
        self.games = []
        self.happened = Counter()
        self.score = (0, 0)

    def visit(self):
        happening = self.chance.choice(HAPPENINGS)
        self.happened[happening] += 1
        self.games.append(["", "", "finished"])
        getattr(self, happening)()
        self.table.wait(self.chance.choice((RESULT_MS, RESULT_MS, 9000, 25_000)))
        assert self.table.score() == self.score, happening

    def finisher(self):
        self._finish((90, 450))

    def masher(self):
        self._finish((60, 60), self.chance.choice(("LR", "L", "RRRL")))

    def walk_away(self):
        self._begin()
        self._leave()

    def newcomer(self):
        self._begin()
        self.table.wait(QUESTION_MS)
        self.table.press("LR")
        self.games[-1][2] = "abandoned"

    def stuck_switch(self):
        self._note("L")
        self.table.hold("L")
        self.table.wait(11_000)
        assert self.table.status().stuck[0]
        self.table.press("R", every_ms=600)  # to go on
        self._press(self.chance.randint(0, 30), (80, 200), "R")
        self._leave()
        self.table.hold("L", False)

    def chattering_switch(self):
        self._note("R")
        self.table.press("R" * 150, every_ms=32, held_ms=16)
        self.table.wait(26_000)
        # A chattering switch scores a little before it is found out; the log must say how much.
        self._pull()
        game = self.archive.execute(
            "SELECT presses, guesses FROM games WHERE number = ?", (len(self.games),)
        ).fetchone()
        assert len(game[0]) <= 20 and game[1][0] == self.games[-1][1]
        for guess in game[1][1:]:
            self._note("R", guess)
        self.games[-1][2] = "abandoned"

    def cut(self):
        self._begin()
        self.table.power_cycle()
        self.games[-1][2] = "interrupted"

    def crash(self):
        self._begin()
        self.table.pico.interrupt(MemoryError())
        self.games[-1][2] = "interrupted"

    def long_rest(self):
        """Ends a few seconds short of the tick counter's wrap, which the game then crosses."""
        self.table.wait(10_000)
        period = 1 << 29
        self.table.pico.skip((61_000 - self.table.status().uptime * 1000) % period)
        self.table.run(300)
        self._finish((70, 120))

    def pull_in_mid_game(self):
        self._begin()
        self._pull()
        self._finish((70, 120))

    def noisy_link(self):
        self.table.pico.cable.send(self.chance.randbytes(30_000))
        self._finish((70, 120))

    def host_stops_reading(self):
        self._with_absent_host(connected=True)

    def host_vanishes(self):
        self._with_absent_host(connected=False)

    def check_log(self):
        self._pull()
        rows = self.archive.execute("SELECT presses, guesses, ending FROM games ORDER BY number")
        assert [list(row) for row in rows] == self.games
        verdict = verify(self.path)
        assert verdict.sound and verdict.tables[0].exact

    def _with_absent_host(self, connected):
        cable = self.table.pico.cable
        cable.host_buffer, cable.connected = 10, connected
        cable.send(codec.Frame(codec.STATUS, b"gone", b"").encode() * 20)
        self._finish((70, 120))
        cable.host_buffer, cable.connected = 65536, True

    def _pull(self):
        assert pull(self.table.link, self.archive, lambda *_: None).missed == []

    def _begin(self):
        self._press(self.chance.randint(1, 99), (60, 250))

    def _finish(self, pace, sides="LR"):
        self._press(100 - len(self.games[-1][0]), pace, sides)

    def _leave(self):
        self.table.wait(25_300)
        self.games[-1][2] = "abandoned"

    def _press(self, count, pace, sides="LR"):
        for _ in range(count):
            side = self.chance.choice(sides)
            self._note(side)
            self.table.press(side, self.chance.randint(*pace), held_ms=30)

    def _first_guess(self):
        """The lamps are dark until a game has begun."""
        return "LR"[self.table.pico.table.play.game.sealed]

    def _note(self, side, guess=None):
        guess = guess or self.table.peek() or self._first_guess()
        self.games[-1][0] += side
        self.games[-1][1] += guess
        self.score = (self.score[0] + (side != guess), self.score[1] + (side == guess))


def run(visits, seed):
    with (
        tempfile.TemporaryDirectory() as folder,
        open_archive(path := Path(folder, "archive.sqlite"), create=True) as archive,
    ):
        gallery = Gallery(seed, path, archive)
        for _ in range(visits):
            gallery.visit()
        gallery.check_log()
        assert len(gallery.table.pico.resets) == gallery.happened["crash"]
        gallery.table.pico.power_off()
    return gallery


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=1200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    result = run(arguments.visits, arguments.seed)
    print(f"{result.table.pico.ms / 86_400_000:.0f} days, {sum(result.score)} presses: all right")
    print(f"at most {result.watcher.most_ma:.0f} mA and {result.watcher.most_flashing} fast LEDs")
