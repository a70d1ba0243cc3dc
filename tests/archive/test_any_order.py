"""Whatever the technician does, in any order, the records add up.

The model knows only which games each archive has been shown, and which ids were meddled with.
ORACLE_HISTORIES sets how many histories are tried.
"""

import os
import sqlite3
import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import astuple
from itertools import count
from random import Random

import pytest

from oracle.store.records import GameRecord
from oracle_host.archive import decide, stints
from oracle_host.archive.ledger import BY_HAND, LOGGED, LOST, OVERWRITTEN, UNEXPLAINED, read_ledgers
from oracle_host.archive.points import Points, add_up
from oracle_host.archive.questions import combined_score, open_questions
from oracle_host.archive.schema import create_tables
from oracle_host.archive.tables import read_tables
from oracle_host.errors import OracleError
from oracle_host.technician import restore
from oracle_host.technician.pull import pull
from tests.archive.picos import LONGEST_GAME, Pico
from tests.support.bench import letters

NOW, YEAR = 1_900_000_000, 365 * 86_400
STEPS = 50


def quietly(*_):
    pass


def count_pulls(archive):
    return archive.execute("SELECT count(*) FROM pulls").fetchone()[0]


class Museum:
    def __init__(self):
        self.serials, self.seeds = count(), count(1)
        self.picos = [Pico(next(self.seeds), self.serials) for _ in range(3)]
        self.archives = [sqlite3.connect(":memory:") for _ in range(2)]
        for archive in self.archives:
            create_tables(archive)
        self.shown = [set(), set()]  # the games that were in a log when each archive pulled it
        self.backups = []
        self.played = defaultdict(list)  # by id
        self.meddled = set()  # ids whose score has changed by anything but play
        self.typed = 0  # points that restores by numbers have added
        self.decided = False  # a decision made at random may be untrue
        self.now = NOW

    def see_log(self, pico, archive):
        entries = self.picos[pico].log
        self.shown[archive] |= {letters(e)[0] for e in entries if isinstance(e, GameRecord)}

    def open_the_doors(self):
        for pico in 0, 1:
            self.play(pico, 9)
            self.pull(pico, pico)
        self.back_up(0)

    def play(self, pico, games):
        self.played[self.picos[pico].table] += self.picos[pico].play(games)

    def pull(self, pico, archive):
        self.see_log(pico, archive)
        table, opened = self.picos[pico], self.archives[archive]
        result = pull(table, opened, quietly)
        for ledger in read_ledgers(opened):
            if ledger.table.current.stint.id == result.pull.stint:
                assert astuple(ledger.shown) == table.score
            if ledger.table.table_ids == [table.id] and table.id not in self.meddled:
                unseen = set(self.played[table.id]) - self.shown[archive]
                assert ledger.total(OVERWRITTEN).total == LONGEST_GAME * len(unseen)
                assert not (ledger.total(BY_HAND) or ledger.total(LOST))
        assert pull(table, opened, quietly).new_games == 0

    def restore(self, pico, archive, score, table=None, own_games=None):
        link, opened = self.picos[pico], self.archives[archive]
        own_id, before, points, pulls = link.id, link.table, sum(link.score), count_pulls(opened)
        try:
            plan = restore.propose(
                link, opened, table, score and Points(*score), own_games, quietly
            )
        except OracleError:
            return
        finally:
            if count_pulls(opened) > pulls:
                self.see_log(pico, archive)
        restore.restore(link, opened, plan, quietly)
        assert link.id == own_id and (table or own_games or not points or link.table == before)
        (ledger,) = (each for each in read_ledgers(opened) if each.table.id == link.table)
        assert (ledger.table.current.stint.pico, astuple(ledger.shown)) == (link.id, link.score)
        assert score or not ledger.owed
        self.meddled |= {before, link.table}
        self.decided |= own_games == "visitors"
        self.typed += max(0, sum(score) - points) if score else 0
        self.see_log(pico, archive)

    def restore_as_any_table(self, pico, archive, which, own):
        ids = [table.id for table in read_tables(self.archives[archive])]
        self.restore(pico, archive, None, ids[which % len(ids)], own)

    def zero_and_undo(self, pico, archive):
        score = self.picos[pico].score
        for typed in (0, 0), (score[0] + 1, score[1]), score:
            self.restore(pico, archive, typed)

    def replace_pico(self, pico):
        self.picos[pico] = Pico(next(self.seeds), self.serials)

    def wipe_journal(self, pico):
        self.meddled.add(self.picos[pico].table)
        self.picos[pico].wipe_journal()

    def overwrite_log(self, pico):
        self.picos[pico].overwrite_old_pages()

    def back_up(self, archive):
        copy = sqlite3.connect(":memory:")
        self.archives[archive].backup(copy)
        self.backups.append((copy, set(self.shown[archive])))

    def use_a_stale_copy(self, archive, which):
        copy, shown = self.backups[which % len(self.backups)]
        copy.backup(self.archives[archive])
        self.shown[archive] = set(shown)

    def set_the_laptops_date(self, years):
        self.now = NOW + years * YEAR

    def decide_something(self, archive, kind, one, other, keep):
        opened = self.archives[archive]
        before, known = read_tables(opened), stints.read_stints(opened)
        stint, table = known[one % len(known)], known[other % len(known)].table_id
        with suppress(OracleError):
            decision = [
                lambda: decide.continues(opened, stint.table_id, table),
                lambda: decide.move(opened, stint.id, table),
                lambda: decide.open_at(opened, table, None),
                lambda: decide.apart(opened, table),
            ][kind]()
            if keep:
                self.decided = True
                self.meddled |= {stint.table_id, table}
            else:
                decide.undo(opened, decision.id)
                assert read_tables(opened) == before

    def every_game_is_there_once(self):
        for archive, shown in zip(self.archives, self.shown, strict=True):
            kept = Counter(row[0] for row in archive.execute("SELECT presses FROM games"))
            assert kept == Counter(shown)

    def every_point_counts_once_and_the_ledgers_add_up(self):
        for archive, shown in zip(self.archives, self.shown, strict=True):
            ledgers, counted = read_ledgers(archive), 0
            for ledger in ledgers:
                assert add_up(ledger.totals.values()) == ledger.shown
                assert not [entry for entry in ledger.entries if entry.kind == UNEXPLAINED]
                counted += ledger.total(LOGGED).total
                for part in ledger.table.parts:
                    public = stints.logged(archive, part.stint, part.first_public_game)[1]
                    counted += (stints.logged(archive, part.stint)[1] - public).total
            assert counted == LONGEST_GAME * len(shown)
            together = combined_score(ledgers, open_questions(archive, ledgers))
            ever_scored = LONGEST_GAME * sum(map(len, self.played.values()))
            assert together.total <= ever_scored + self.typed or self.decided


def take_a_step(museum, luck):
    pico, archive, which = luck.randrange(3), luck.randrange(2), luck.randrange(99)
    score = luck.choice([(0, 0), (500, 600), None])
    own_games, kept = luck.choice([None, "visitors", "bench"]), luck.random() < 0.3
    steps = [
        (10, museum.play, pico, luck.choice([1, 3, 9, 20])),
        (8, museum.pull, pico, archive),
        (2, museum.restore, pico, archive, score),
        (3, museum.restore_as_any_table, pico, archive, which, own_games),
        (1, museum.zero_and_undo, pico, archive),
        (1, museum.replace_pico, pico),
        (2, museum.wipe_journal, pico),
        (2, museum.overwrite_log, pico),
        (1, museum.back_up, archive),
        (1, museum.use_a_stale_copy, archive, which),
        (1, museum.set_the_laptops_date, luck.choice([-20, -3, 0, 40])),
        (1, museum.decide_something, archive, luck.randrange(4), which, luck.randrange(99), kept),
    ]
    ((_, step, *arguments),) = luck.choices(steps, [weight for weight, *_ in steps])
    print(step.__name__, *arguments)  # pytest shows the history if it fails
    step(*arguments)


@pytest.mark.parametrize("seed", range(int(os.environ.get("ORACLE_HISTORIES", 15))))
def test_the_records_add_up_after_every_step(seed, monkeypatch):
    museum, luck = Museum(), Random(seed)
    monkeypatch.setattr(time, "time", lambda: museum.now)
    museum.open_the_doors()
    for _ in range(STEPS):
        take_a_step(museum, luck)
        museum.every_game_is_there_once()
        museum.every_point_counts_once_and_the_ledgers_add_up()
