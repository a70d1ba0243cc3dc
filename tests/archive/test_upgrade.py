"""Archives as release 1.0.0 left them after each slip, and what the upgrade makes of them."""

import json
import os
import shutil
import sqlite3
from contextlib import closing, nullcontext
from operator import eq
from pathlib import Path

import pytest

from oracle.store.records import RESTORE, GameRecord
from oracle_host.archive import analysis, database
from oracle_host.archive.schema import FORMAT_VERSION
from tests.archive.picos import Pico
from tests.archive.test_slips import by_hand, pico_with, points
from tests.support.bench import letters

RELEASED = Path(__file__).parents[1] / "releases" / "1.0.0" / "archive.sqlite"


@pytest.fixture
def path(data_folder):
    data_folder.mkdir()
    return Path(shutil.copyfile(RELEASED, data_folder / "archive.sqlite"))


@pytest.fixture
def old_pull(path):
    """Pulls by 1.0.0's rules into an emptied archive of version 1. It could miss early games."""
    with closing(sqlite3.connect(path, isolation_level=None)) as archive:
        archive.execute("PRAGMA synchronous = OFF")
        archive.executescript("DELETE FROM games; DELETE FROM notes; DELETE FROM pulls")

        def note(table, game, kind, detail):
            row = (table, game, kind, json.dumps(detail))
            archive.execute("REPLACE INTO notes VALUES (NULL, ?, ?, ?, ?)", row)

        def add_game(table, game):
            presses, guesses = letters(game)
            hits = sum(map(eq, presses, guesses))
            row = (table, game.number, presses, guesses, len(presses) - hits, hits)
            query = "SELECT presses FROM games WHERE table_id = ? AND number = ?"
            if (known := archive.execute(query, row[:2]).fetchone()) is None:
                values = "?, ?, NULL, 30.0, 'finished', 'notebook', 0, ?, ?, ?, ?"
                archive.execute(f"INSERT INTO games VALUES ({values})", row)
            elif known != (presses,):
                note(*row[:2], "clash", {"started": None, "presses": presses, "guesses": guesses})

        def pull(pico, first_game=0, became=None):
            for entry in pico.log:
                if entry.number >= first_game and isinstance(entry, GameRecord):
                    add_game(pico.id, entry)
                elif entry.number >= first_game and entry.kind == RESTORE:
                    scores = memoryview(entry.data).cast("I").tolist()
                    note(pico.id, entry.number, "restore", {"from": scores[:2], "to": scores[2:]})
            next_game = pico.store.totals.next_game
            archive.execute(
                "INSERT INTO pulls VALUES (NULL, ?, 0, 0, '', ?, ?, 0, 0, 0, ?, 0, 0, ?, x'', '')",
                (pico.id, *pico.score, next_game, '{"MACHINE": "notebook", "GAME_LENGTH": "16"}'),
            )
            if became:
                note(pico.id, next_game, "retired", {"became": became})

        yield pull


def test_the_released_archive_upgrades_whole_with_a_backup(oracle, path):
    def games(file):
        with closing(sqlite3.connect(file)) as archive:
            rows = [row[:11] for row in archive.execute("SELECT * FROM games ORDER BY number")]
            return archive.execute("PRAGMA user_version").fetchone()[0], rows

    first, again = oracle("verify"), oracle("verify")

    (backup,) = set(path.parent.iterdir()) - {path}
    assert (first.code, str(backup) in first.err, again.err) == (0, True, "")
    assert games(backup) == games(RELEASED) and games(path) == (FORMAT_VERSION, games(RELEASED)[1])


def analysed(path):
    with database.open_archive(path) as archive:
        return archive.execute("SELECT deciders, verdict, rule FROM games").fetchall()


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
@pytest.mark.parametrize(
    "command",
    ["verify", "decide list", "export out", "score ARCHIVE", "artwork out --table nowhere"],
)
def test_converting_shows_progress_and_carries_on_after_an_interruption(
    oracle, path, release, command, monkeypatch, tmp_path
):
    arguments = [path if word == "ARCHIVE" else word for word in command.split()]
    monkeypatch.chdir(tmp_path)
    shutil.copyfile(RELEASED.parents[1] / release / RELEASED.name, path)
    monkeypatch.setattr(analysis, "_GAMES_AT_ONCE", 2)
    steps = []

    def interrupt(done, total):
        steps.append((done, total))
        if len(steps) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr("oracle_host.cli.main.progress", lambda label: nullcontext(interrupt))
    stopped = oracle(*arguments)
    assert stopped.code == 130 and "The old one is kept as" in stopped.err
    oracle(*arguments)
    games = analysed(path)
    assert steps[:3] == [(0, len(games)), (2, len(games)), (0, len(games) - 2)]
    assert all(deciders and rule == analysis.RULE for deciders, _, rule in games)


def test_games_are_analysed_again_only_when_the_rule_changes(path):
    right = analysed(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as archive:
        archive.execute("UPDATE games SET deciders = 'x'")
        assert {deciders for deciders, *_ in analysed(path)} == {"x"}
        archive.execute("UPDATE games SET rule = rule - 1")
    assert analysed(path) == right


def test_an_upgrade_that_is_cut_short_changes_nothing(oracle, path, monkeypatch):
    def ctrl_c(archive, upgrade=database.upgrade):
        upgrade(archive)
        raise KeyboardInterrupt

    monkeypatch.setattr(database, "upgrade", ctrl_c)
    assert oracle("verify").code == 130
    assert [each.read_bytes() for each in path.parent.iterdir()] == [RELEASED.read_bytes()]


def test_an_archive_that_cannot_be_written_is_still_read(oracle, path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert oracle("verify").code == 0 and path.read_bytes() == RELEASED.read_bytes()


@pytest.mark.parametrize("pulled_when_behind", [True, False])
@pytest.mark.parametrize("games_since", [2, 12])
def test_clashes_become_games(at, oracle, old_pull, pulled_when_behind, games_since):
    table = pico_with(10, 1)
    old_pull(table)
    table.wipe_journal()
    lost = 160 - sum(table.score)
    if pulled_when_behind:
        old_pull(table)
    table.play(games_since)
    old_pull(table)
    expected = (1, {"logged": 160 + 16 * games_since, "lost": -lost})
    assert points(oracle) == expected and oracle("verify", "--json").json["mismatches"] == 0
    assert at(table, "pull", "--json").json["new_games"] == 0 and points(oracle) == expected


@pytest.mark.parametrize("first_game_kept", [0, 25])
def test_games_dropped_after_a_stale_restore_come_back(at, oracle, old_pull, first_game_kept):
    old, new = pico_with(50, 1), Pico(2)
    old_pull(old)
    new.take_id(old.id, old.score, 6)
    new.play(22)
    old_pull(new, first_game_kept)
    at(new, "pull")
    assert points(oracle) == (0, {"logged": 16 * 72})


def test_test_games_stay_so_by_decisions_that_can_be_undone(
    at, oracle, old_pull, exported, tmp_path
):
    old, new, other = pico_with(3, 1), pico_with(2, 2), ("--archive", tmp_path / "other.sqlite")
    at(old, *by_hand((0, 0)), *other)
    old.play(4)
    old_pull(old)
    old_pull(new, became=old.id)
    assert [row["bench"] for row in exported()].count("TRUE") == 5
    for decision in 1, 2:
        oracle("decide", "undo", decision)
    assert [row["bench"] for row in exported()] == ["FALSE"] * 9


def test_a_wrong_restore_does_not_make_tests_of_the_other_tables_games(old_pull, exported):
    a, b = pico_with(6, 1), pico_with(2, 2)
    old_pull(a)
    for restore in (a.id, a.score, 7), (b.id, b.score, 3):
        old_pull(b, became=restore[0])
        b.take_id(*restore)
    old_pull(b)
    assert [row["bench"] for row in exported()] == ["FALSE"] * 8
