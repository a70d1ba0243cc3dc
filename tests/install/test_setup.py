"""Where an install takes its settings, words and crowd table from."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from oracle.drive import CROWD_FILE, WORDS_FILE
from oracle.machines import crowd
from oracle_host.exhibit.language import read_languages
from oracle_host.exhibit.led_words import words_file
from oracle_host.install import fat12, image, update
from oracle_host.link import requests
from tests.install import test_install
from tests.install.test_install import boot_rom, files_in, flashed
from tests.support import stores
from tests.support.languages import language_file

install, real = test_install.install, test_install.real
RELEASED_WORDS = Path(__file__).parents[1] / "exhibit/words-1.1.0.json"  # French, then English
EAST = {"NAME": "East", "MACHINE": "veteran", "PANEL_3": "bottom-right snake-rows RGB"}
CROWD = crowd.pack([weight // 2 for weight in crowd.unpack(crowd.SHIPPED)])


def words(*names):
    return words_file(read_languages(names))


@pytest.fixture
def east(real, bench, ask, tmp_path):
    """An archived table with a score, a language of its own and a fitted crowd table."""
    own = words(language_file(tmp_path / "nl.toml", {"leds.draw": "GELIJK"}), "fr")
    table = bench(stores.flash_with(3), files={WORDS_FILE: own, CROWD_FILE: CROWD}, **EAST)
    assert ask(table, "pull").code == 0
    return table


@pytest.fixture
def install_on(install, tmp_path, monkeypatch):
    def run(table, *arguments):
        with boot_rom(table, tmp_path / "rp2") as url:
            monkeypatch.setattr(update, "usb_tables", lambda: [url] * table.pico.powered)
            port = ("--port", url) if table.pico.powered else ()
            return install(*port, "--drive", tmp_path / "rp2", "--yes", *arguments)

    return run


def setup_on(table):
    return requests.settings(table.link), requests.words(table.link), requests.crowd(table.link)


@pytest.mark.parametrize("running", [False, True])
def test_one_command_makes_a_blank_pico_into_the_named_table(east, bench, install_on, ask, running):
    ask(bench(seed=3, NAME="West"), "pull")
    new = bench(seed=2)
    if not running:
        new.pico.power_off()
    outcome = install_on(new, "--table", "East")
    assert outcome.code == 0 and "oracle restore" not in outcome.err, outcome.err
    assert "as before" not in outcome.out
    assert setup_on(new) == setup_on(east) and new.score() == east.score()
    assert new.status().table == east.status().table and ask(new, "status").code == 0


def test_unnamed_a_blank_pico_gets_the_only_setup_but_not_the_score(east, bench, install_on):
    new = bench(seed=2)
    new.pico.power_off()
    assert "oracle restore" in install_on(new).err
    assert setup_on(new) == setup_on(east) and new.score() == (0, 0)


def test_a_pico_with_a_score_of_its_own_keeps_it(east, bench, install_on):
    other = bench(seed=2)
    other.play("LR" * 50)
    other.wait(8000)
    score = other.score()
    assert "oracle restore --table" in install_on(other, "--table", "East").err
    assert other.score() == score and other.status().table != east.status().table


def test_the_question_says_when_a_table_would_lose_its_own_setup(east, bench, install):
    with bench(seed=3, NAME="West").serving() as url:
        usual, mistake = (
            install("--port", url, *named, stdin="n\n") for named in ((), ("--table", "East"))
        )
    assert "firmware on table" in usual.err
    assert re.search(r"name, settings and language on table \w+ \(West\)", mistake.err)


@pytest.mark.parametrize("named", [(), ("--table", "East")])
def test_a_spares_file_is_the_archives_table(east, install, tmp_path, named):
    (tmp_path / "s.toml").write_text("BRIGHTNESS = 60", encoding="utf-8")
    outcome = install(*named, "--settings", tmp_path / "s.toml", "-o", tmp_path / "t.uf2")
    files = files_in((tmp_path / "t.uf2").read_bytes(), tmp_path / "drive")
    settings = tomllib.loads(files["/settings.toml"].decode())
    assert (EAST | {"BRIGHTNESS": "60"}).items() <= settings.items() and "East" in outcome.err
    assert (files[WORDS_FILE], files[CROWD_FILE]) == setup_on(east)[1:]


def test_the_virtual_tables_settings_reach_a_pico_only_by_name(bench, ask, install, tmp_path):
    ask(bench(NAME="Trial", LAYOUT="desk"), "pull")
    for named, layout in (((), b"table"), (("--table", "Trial"), b"desk")):
        outcome = install(*named, "-o", tmp_path / "t.uf2")
        assert (outcome.code, "LAYOUT, NAME will be reset" in outcome.err) == (0, not named)
        assert b'LAYOUT = "%s"' % layout in flashed((tmp_path / "t.uf2").read_bytes())


def test_nothing_is_guessed_between_two_tables(east, bench, ask, install, tmp_path):
    west = bench(seed=3, NAME="West")
    west.play("LR" * 50)
    ask(west, "pull")
    outcome = install("-o", tmp_path / "t.uf2")
    assert outcome.code == 2 and all(each in outcome.err for each in ("East", "West", "--fresh"))
    assert "from the defaults" in install("-o", tmp_path / "t.uf2", "--fresh").err


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [((), ["fr", "en"]), (("--words", "de"), ["de"]), (("--fresh",), ["en"])],
)
def test_an_update_renews_shipped_words_unless_told_otherwise(
    real, bench, install_on, arguments, expected
):
    table = bench()
    table.pico.files[WORDS_FILE] = RELEASED_WORDS.read_bytes()
    assert install_on(table, *arguments).code == 0
    assert requests.words(table.link) == words(*expected)


def test_words_that_the_leds_cannot_show_stop_the_install(real, bench, install_on, tmp_path):
    table = bench()
    own = json.loads(RELEASED_WORDS.read_bytes())[0] | {"draw": "GELIJK"}
    table.pico.files[WORDS_FILE] = json.dumps([own]).encode()
    too_wide = language_file(tmp_path / "wide.toml", {"leds.draw": "UNENTSCHIEDEN" * 2})
    for arguments, causes in (
        ((), ["--words", "rarity", "to_go"]),
        (("--words", too_wide), ["leds.draw"]),
    ):
        refused = install_on(table, *arguments)
        assert (refused.code, table.pico.resets) == (2, [])
        assert all(cause in refused.err for cause in causes), refused.err


def test_the_drive_has_room_for_two_languages_of_a_museums_own(tmp_path):
    own = [
        language_file(
            tmp_path / f"{code}.toml", read_languages([code])[0].entries | {"leds.draw": "X"}
        )
        for code in ("de", "fr")
    ]
    files = image.drive_files(EAST, CROWD, words(*own))
    assert files[WORDS_FILE] in fat12.build(files)
