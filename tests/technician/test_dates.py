"""A computer with a wrong date, at a table with a clock chip and at one without."""

import sqlite3
import time
from contextlib import closing

import pytest

from oracle_host import api
from oracle_host.technician.connected import ConnectedTable
from oracle_host.virtual.ds3231 import Ds3231
from tests.support.bench import some_presses

NOW, HOUR, DAY = 1_900_000_000, 3600, 86_400
YEAR = 365 * DAY


class Museum:
    """True time is the virtual Pico's, which runs with the mains off too."""

    def __init__(self, table, monkeypatch):
        self.table, self._monkeypatch, self.played = table, monkeypatch, []

    def now(self):
        return NOW + self.table.pico.ms / 1000

    def play(self):
        self.played.append(self.now())
        self.table.play(some_presses(20, len(self.played)))

    def night(self, days=1):
        self.table.pico.power_off()
        self.table.run(1000 * days * DAY)
        self.table.power_on()

    def pull(self, error=0, **options):
        """Whether the date was accepted."""
        self._monkeypatch.setattr(time, "time", lambda: self.now() + error)
        problems = ConnectedTable(self.table.link).pull(**options).problems
        return "date_rejected" not in [problem.code for problem in problems]

    def errors(self):
        """Of each game's date, in hours."""
        dates = zip((game.started for game in api.read_games()), self.played, strict=True)
        return [started and round((started - true) / HOUR) for started, true in dates]


@pytest.fixture
def museum(bench, monkeypatch):
    def make(chip):
        chips = {"right": lambda now: Ds3231(now, NOW), "unset": Ds3231, "none": None}
        return Museum(bench(GAME_LENGTH=20, clock_chip=chips[chip]), monkeypatch)

    return make


@pytest.mark.parametrize("error", [-20 * YEAR, -60 * DAY, -HOUR, HOUR, 60 * DAY, YEAR])
def test_a_running_clock_is_not_moved_far_unbidden(museum, error):
    here = museum("right")
    here.play()
    assert not here.pull(error)
    here.night()
    here.play()
    assert here.pull() and here.errors() == [0, 0]


def test_a_little_drift_is_corrected_unbidden(museum):
    here = museum("right")
    assert here.pull(300)
    assert here.table.status().time == pytest.approx(here.now() + 300, abs=5)


def test_a_running_clock_vouches_for_a_date_long_after_the_last_pull(museum):
    here = museum("right")
    assert here.pull()
    here.night(400)
    assert here.pull()


@pytest.mark.parametrize("error", [-60 * DAY, 2 * HOUR, 60 * DAY])
def test_games_dated_by_a_clock_that_was_set_wrongly_are_moved(museum, error):
    here = museum("right")
    here.play()
    here.pull()
    here.table.wires.clock_chip.lose_battery()
    here.night(70)
    for _ in range(2):
        here.play()
        assert here.pull(error)
        here.night()
    here.play()
    assert not here.pull() and here.errors() == [0] + [error // HOUR] * 3

    assert here.pull(trust_date=True)

    here.play()
    assert here.pull() and here.errors() == [0] * 5


def test_a_clock_is_not_corrected_under_a_game_that_it_has_dated(museum):
    here = museum("unset")
    here.pull(60 * DAY)
    here.played.append(here.now())
    here.table.press("LR")
    with pytest.raises(api.BusyError):
        here.pull(trust_date=True)
    here.table.play("LR" * 9)
    assert here.pull(trust_date=True) and here.errors() == [0]


def test_dates_are_not_corrected_twice_if_the_cable_comes_out(museum, monkeypatch):
    def unplugged(link):
        raise api.NoTableError("unplugged")

    here = museum("unset")
    here.pull(2 * HOUR)
    here.play()
    with monkeypatch.context() as patch, pytest.raises(api.NoTableError):
        patch.setattr("oracle_host.link.requests.set_clock", unplugged)
        here.pull(trust_date=True)
    assert here.pull(trust_date=True) and here.errors() == [0]


def test_trusting_a_wrong_date_can_be_put_right(museum):
    here = museum("right")
    here.play()
    assert here.pull(60 * DAY, trust_date=True)
    here.play()
    assert here.pull(trust_date=True) and here.errors() == [0, 0]
    assert not here.pull(-20 * YEAR, trust_date=True)


@pytest.mark.parametrize("error", [-60 * DAY, 60 * DAY])
def test_only_the_games_since_someone_else_moved_the_clock_are_moved(museum, tmp_path, error):
    here = museum("right")
    here.play()
    here.pull()
    here.pull(error, trust_date=True, archive=tmp_path / "other.sqlite")
    here.play()
    assert here.pull(trust_date=True) and here.errors() == [0, 0]


@pytest.mark.parametrize("error", [-HOUR, 2 * HOUR])
def test_a_small_error_goes_back_only_to_the_pull_of_an_earlier_release_that_made_it(
    museum, data_folder, error
):
    here = museum("right")
    here.play()
    here.night()
    here.pull()
    with closing(sqlite3.connect(data_folder / "archive.sqlite")) as archive, archive:
        archive.execute("UPDATE pulls SET boot = NULL, first_game_of_boot = NULL")
    here.pull(error, trust_date=True, archive=data_folder / "other.sqlite")
    here.night()
    here.play()
    assert here.pull(trust_date=True) and here.errors() == [0, 0]


def test_without_a_chip_the_uptime_exposes_a_wrong_date(museum):
    here = museum("none")
    here.pull()
    here.play()
    assert not here.pull(60 * DAY) and here.errors() == [0] and here.pull()


def test_without_a_chip_games_since_power_on_are_dated_again(museum):
    here = museum("none")
    here.play()
    here.pull()
    here.night()
    here.play()
    assert here.pull(60 * DAY) and not here.pull()
    assert here.pull(trust_date=True) and here.errors() == [0, 0]


@pytest.mark.parametrize(("slip", "later", "errors"), [(60, 0, [0, None]), (0, -1.5, [0, 0])])
def test_after_a_restart_only_dates_that_jumped_into_the_future_are_removed(
    museum, slip, later, errors
):
    here = museum("none")
    for error in 0, slip:
        here.play()
        assert here.pull(error * DAY)
        here.night()
    assert not here.pull(later * DAY)
    assert here.pull(later * DAY, trust_date=True) and here.errors() == errors


@pytest.mark.parametrize("years", [-20, -3, -1, 1, 40])
def test_with_no_running_clock_a_wrong_year_is_not_believed(museum, years):
    here, believed = museum("none"), []
    here.play()
    for error in 0, years, years, 0:
        here.night()
        believed.append(here.pull(error * YEAR))
    assert believed == [True, False, False, True]


def test_a_nightly_pull_raises_the_alarm_for_the_date_alone(bench, ask, monkeypatch):
    table = bench()
    monkeypatch.setattr(time, "time", lambda: NOW)
    assert ask(table, "pull", "--check").code == 0
    monkeypatch.setattr(time, "time", lambda: NOW + YEAR)
    outcome = ask(table, "pull", "--check", "--json")
    assert (outcome.code, [p["code"] for p in outcome.json["problems"]]) == (4, ["date_rejected"])
