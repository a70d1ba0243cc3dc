"""A computer with a wrong date, again and again."""

import time

import pytest

from oracle_host.archive.database import open_archive
from oracle_host.link import requests
from oracle_host.technician.pull import pull
from tests.archive.picos import Pico

NOW, YEAR = 1_900_000_000, 365 * 86_400


@pytest.fixture
def sets_clock(tmp_path, monkeypatch):
    """Pulls a table on a computer that is so many years out."""
    with open_archive(tmp_path / "a.sqlite", create=True) as archive:

        def run(table, years, **options):
            was_set = []
            monkeypatch.setattr(time, "time", lambda: NOW + years * YEAR)
            monkeypatch.setattr(requests, "set_clock", was_set.append)
            assert pull(table, archive, lambda *_: None, **options).date_is_sound == bool(was_set)
            return bool(was_set)

        yield run


@pytest.mark.parametrize("years", [-20, -3, -1, 1, 40])
def test_a_wrong_date_is_never_believed_and_a_mended_one_is(sets_clock, years):
    table = Pico(1)
    assert [sets_clock(table, out) for out in (0, years, years, 0.1)] == [True, False, False, True]


@pytest.mark.parametrize("years", [-3, 40])
def test_the_tables_own_clock_speaks_for_it_in_a_new_archive(sets_clock, years):
    table = Pico(1)
    table.store.start_game(NOW, True)
    table.store.add_move(0, 0)
    table.store.end_game(0, 0)
    assert [sets_clock(table, out) for out in (years, years, 0)] == [False, False, True]


def test_a_clock_that_was_set_years_ahead_can_be_corrected(sets_clock):
    table = Pico(1)
    assert sets_clock(table, 40) and not sets_clock(table, 0)
    assert sets_clock(table, 0, trust_date=True) and sets_clock(table, 0.1)
    assert not sets_clock(table, -20, trust_date=True)


def test_a_nightly_pull_raises_the_alarm_for_the_date_alone(bench, ask, monkeypatch):
    table = bench()
    monkeypatch.setattr(time, "time", lambda: NOW)
    assert ask(table, "pull", "--check").code == 0
    monkeypatch.setattr(time, "time", lambda: NOW + YEAR)
    outcome = ask(table, "pull", "--check", "--json")
    assert (outcome.code, [p["code"] for p in outcome.json["problems"]]) == (4, ["date_rejected"])
