"""What a director reads: the dates, the period before, the verdicts and the museum's look."""

import base64
import json
import os
import re
import time
from contextlib import nullcontext
from datetime import UTC, datetime

import pytest

from oracle_host.curator import formats
from oracle_host.exhibit.language import read_languages
from oracle_host.exhibit.led_words import words_file
from oracle_host.exhibit.theme import contrast
from tests.archive.picos import Pico
from tests.curator.archives import COIN_LIKE, add_table, at, game

DAY = 86_400
JUNE = at("2027-06-01T12:00Z")
JULY = ("--since", "2027-07-01", "--until", "2027-07-30")

pytestmark = pytest.mark.usefixtures("no_charts")


def daily(counts, first=JUNE):
    """So many games at noon on each day."""
    one = game("LR")
    return [
        one._replace(started=first + DAY * day) for day, n in enumerate(counts) for _ in range(n)
    ]


def named(name):
    return json.dumps({"NAME": name})


def test_visits_stand_against_as_many_days_before(report, archive):
    add_table(archive, daily([4] * 30 + [5] * 31), pulled=at("2027-08-01T09:00Z"))
    figures, words = report(*JULY)
    assert "1 July 2027 to 30 July 2027 A visitor" in words
    assert "150 games played 25% more than in the 30 days before, which had 120." in words
    assert figures["comparison"]["change"] == 0.25


def test_a_morning_pull_is_not_a_fall_in_visits(report, archive):
    add_table(archive, daily([3] * 37), pulled=at("2027-07-08T09:00Z"))
    _, words = report(*JULY)
    assert "1 July 2027 to 8 July 2027, when its games were last collected" in words
    assert "Just as many as in the 8 days before by the same point" in words


@pytest.mark.parametrize(
    ("counts", "said"),
    [
        ([2] * 32 + [1] * 28, "The last 28 days had 28: 50% fewer than in the 28 days before"),
        ([1] * 7 + [3] * 7, "The last 7 days had 21: 200% more than in the 7 days before"),
        ([1] * 13, "There is no earlier period to compare with"),
    ],
)
def test_a_report_since_opening_compares_its_last_weeks(report, archive, counts, said):
    add_table(archive, daily(counts), pulled=JUNE + DAY * (len(counts) - 1) + 60)
    assert said in report()[1]


@pytest.mark.parametrize(
    ("first_day", "overwritten", "said"),
    [
        (20, (), "had 10, but the table's records begin too late"),
        (0, range(5, 15), "had 20, but 10 games from about then are missing or undated"),
    ],
)
def test_no_growth_is_claimed_over_days_that_are_not_all_there(
    report, archive, first_day, overwritten, said
):
    games = daily([1] * (61 - first_day), JUNE + DAY * first_day)
    add_table(archive, games, overwritten=overwritten, pulled=at("2027-08-01T09:00Z"))
    figures, words = report(*JULY)
    assert (figures["comparison"]["change"], said in words) == (None, True)


def test_a_period_with_no_games_is_headed_by_its_own_dates(report, archive):
    add_table(archive, daily([2] * 30), pulled=at("2027-08-01T09:00Z"))
    _, words = report(*JULY)
    assert "1 July 2027 to 30 July 2027" in words and "The archive has 60 other games" in words
    _, words = report("--since", "2027-09-01", "--until", "2027-09-30T14:00")
    assert "1 September 2027 to 30 September 2027 at 14:00" in words
    assert "last collected on 1 August 2027, before these dates" in words


def test_each_table_is_headed_by_its_own_dates(report, archive):
    add_table(archive, daily([1] * 61), pulled=at("2027-08-01T09:00Z"), settings=named("East"))
    early = at("2027-07-10T18:00Z")
    add_table(archive, daily([1] * 40), "b2", pulled=early, settings=named("West"))
    figures, words = report(*JULY)
    assert "East 1 July 2027 to 30 July 2027 West 1 July 2027 to 10 July 2027, when" in words
    assert (figures["games"], figures["comparison"]["games_before"]) == (40, 40)


@pytest.mark.skipif(os.name != "posix", reason="only POSIX takes its zone from TZ")
def test_the_computers_zone_is_named_as_it_was_on_those_dates(report, archive, monkeypatch):
    add_table(archive, daily([1] * 200), pulled=JUNE + 200 * DAY)
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
            time.tzset()
            assert "Time zone: CEST." in report(*JULY, timezone=())[1]
            assert "Time zone: CEST and CET." in report(timezone=())[1]
    finally:
        time.tzset()


def test_verdicts_are_counted_and_mirror_images_are_one_tell(report, archive):
    played = [COIN_LIKE] * 17 + ["LR" * 50] * 7 + ["RL" * 50] * 7 + ["R" * 100] * 9 + ["LRL"]
    add_table(archive, list(map(game, played)))
    figures, words = report()
    assert (figures["verdicts"], figures["called_human"]) == ({"coin": 17, "human": 23}, 23 / 40)
    tells = [(each["after"], each["then"], each["games"]) for each in figures["tells"]["commonest"]]
    assert tells == [("L", "R", 14), ("", "R", 9)]
    assert "Passed as a coin 42.5% Of 40 games long enough to judge, 17 passed" in words
    assert "Favouring the Right button" in words


def test_it_takes_the_museums_title_logo_and_colours(report, archive, file, tmp_path):
    add_table(archive, daily([1, 1]))
    logo = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
    (tmp_path / "logo.svg").write_bytes(logo)
    theme = tmp_path / "museum.toml"
    theme.write_text('logo = "logo.svg"\n[colours]\nground = "#402030"\nplayer = "#ffffaa"')

    _, words = report("--theme", theme, "--title", "<b>Chance</b> & us")

    page = file.read_text("utf-8")
    assert words.startswith("<b>Chance</b> & us") and "alert(1)" not in page
    assert base64.b64encode(logo).decode() in page and "--theme-ground: #402030" in page
    assert contrast(page.partition("--player: ")[2][:7], "#ffffff") >= 3
    assert "The Aaronson Oracle" not in report("--words", "fr")[1]


def test_its_title_is_in_the_language_that_the_table_was_given(report, archive):
    (french,) = read_languages(["fr"])
    add_table(archive, daily([1]), words=words_file([french]))
    assert report()[1].startswith(french.words("exhibit.name").text)
    assert report("--words", "en")[1].startswith("The Aaronson Oracle")


def test_a_replaced_pico_is_one_sentence_in_a_curators_words(report, oracle, monkeypatch):
    old, new = Pico(1), Pico(2)
    for pico, command in (old, ["pull"]), (new, ["restore", "--yes"]), (new, ["pull"]):
        monkeypatch.setattr("oracle_host.link.connection.connect", lambda _, p=pico: nullcontext(p))
        pico.play(2 * (command == ["pull"]))
        assert oracle(*command).code == 0

    figures, words = report()

    assert (figures["games"], figures["tables"]) == (4, [old.id])
    assert f"The Pico was replaced on {formats.day(datetime.now(UTC))}." in words
    assert "agree to the point" in words
    assert not re.search("stint|ledger|bench|decision|by hand|Lost", words)
