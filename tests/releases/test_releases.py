"""What each release stored must open whole in this one. Never edit or remake a release's folder."""

import csv
import gzip
import json
import shutil
from pathlib import Path

import pytest

from oracle.machines.crowd import crowd_id
from oracle_host.exhibit.led_words import languages_in
from oracle_host.files.crowd import load_crowd
from oracle_host.files.settings import read_settings
from oracle_host.link import requests
from oracle_host.virtual.browser.state import open_state
from oracle_host.virtual.flash import Flash
from tests.support import stores
from tests.support.bench import letters, some_presses

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def flash(release, tmp_path):
    """From a virtual table's state file, which is the table's flash and then a label."""
    (tmp_path / "flash.bin").write_bytes(gzip.decompress((release / "flash.bin.gz").read_bytes()))
    with open_state(tmp_path) as state:
        return Flash(bytearray(state.flash.cells))


@pytest.fixture
def archive(release, tmp_path):
    return shutil.copy(release / "archive.sqlite", tmp_path)


def test_the_flash_opens_and_play_goes_on(bench, flash, expected):
    table = bench(stores.copy_of(flash))
    status = table.status()
    assert [status.table, *table.score()] == [expected["table"], *expected["score"]]
    assert status.fault.data.decode() == expected["fault"]
    assert requests.settings(table.link)["NAME"] == expected.get("name", "")
    assert [list(letters(game)) for game in table.games()] == expected["games"]
    table = bench(stores.on_the_brink(flash))
    table.play(some_presses(100))
    assert table.status().totals.sequence > status.totals.sequence
    assert [list(letters(game)) for game in table.games()][: len(expected["games"])] == expected[
        "games"
    ]


def test_the_archive_opens_and_takes_a_pull(bench, ask, oracle, flash, archive, expected, tmp_path):
    assert ask(bench(flash), "pull", "--archive", archive, "--json").json["new_games"] == 1
    verdict = oracle("verify", "--archive", archive, "--json").json
    assert (verdict["mismatches"], verdict["unchecked"], verdict["tables"][0]["exact"]) == (
        0,
        0,
        True,
    )
    assert oracle("export", tmp_path / "out", "--archive", archive).code == 0
    with (tmp_path / "out/games.csv").open(encoding="utf-8", newline="") as file:
        exported = [[row["presses"], row["guesses"]] for row in csv.DictReader(file)]
    assert exported == expected.get("games_of_earlier_pico", []) + expected["games"]


def test_the_settings_and_the_crowd_table_open(bench, release, expected):
    files = {
        "/settings.toml": (release / "settings.toml").read_bytes(),
        "/crowd.bin": load_crowd(release / "crowd.json"),
    }
    table = bench(files=files)
    assert (
        table.status().bad_settings == []
        and crowd_id(requests.crowd(table.link)) == expected["crowd"]
    )
    assert read_settings(release / "settings.toml").items() <= requests.settings(table.link).items()


def test_the_words_on_a_table_open(release, expected):
    file = b"".join(path.read_bytes() for path in release.glob("words.json"))
    assert [each.code for each in languages_in(file)] == expected.get("languages", ["en"])


def test_a_host_of_that_release_is_still_understood(bench, flash, expected):
    table = bench(flash)
    for request, answer in expected["conversation"]:
        table.pico.cable.send(request.encode())
        table.run(100)
        assert table.pico.cable.receive().decode() == answer
