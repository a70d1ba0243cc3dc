import tomllib
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from oracle import settings
from oracle.machines import NAMES
from oracle.store import records
from oracle_host.errors import OracleError
from oracle_host.link import requests
from oracle_host.link.connection import RefusedError
from tests.support import stores
from tests.support.bench import some_presses

EXAMPLE = Path(__file__).parents[2] / "firmware" / "settings.toml"


def test_the_example_file_holds_every_default():
    example = tomllib.loads(EXAMPLE.read_text(encoding="utf-8"))
    assert {k: str(v) for k, v in example.items()} == {
        k: settings.default(k) for k in settings.KEYS
    }


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("GAME_LENGTH", 19),
        ("GAME_LENGTH", "many"),
        ("BRIGHTNESS", 0.5),
        ("BRIGHTNESS", 1000),
        ("MACHINE", "hal"),
        ("LAYOUT", ""),
        ("PANEL_2", "top-left rows"),
        ("PIN_LEFT", "GP25"),
        ("PIN_LEFT", "GP15"),
        ("PIN_SDA", "GP19"),
    ],
)
def test_a_bad_value_falls_back_and_is_named(bench, key, value):
    table = bench(**{key: value})
    table.press("LR")
    assert table.status().bad_settings == [key] and sum(table.score()) == 2
    assert requests.settings(table.link)[key] == settings.default(key)


def test_numbers_may_be_text_and_words_any_case(bench):
    table = bench(GAME_LENGTH="20", MACHINE="SEER", PIN_LEFT="gp15", PIN_RIGHT=14)
    table.play("L" * 20)
    (game,) = table.games()
    assert table.status().bad_settings == [] and {move & 1 for move in game.moves} == {1}


def test_a_damaged_crowd_table_falls_back_to_the_shipped_one(bench):
    table = bench(MACHINE="veteran", files={"/crowd.bin": b"nonsense"})
    table.press("LR")
    assert table.status().bad_settings == ["crowd table"] and sum(table.score()) == 2


def live(table):
    return {key: requests.settings(table.link)[key] for key in settings.LIVE}


NEW = {"BRIGHTNESS": "30", "GAME_LENGTH": "20", "MACHINE": "seer", "NAME": "東館 É", "SOUND": "off"}


def test_brightness_changes_at_once_and_the_rest_with_the_next_game(bench):
    table = bench(GAME_LENGTH=30)
    table.press(some_presses(10), every_ms=250)
    shown, before = table.scoreboards(), max(table.picture(2))
    requests.change_settings(table.link, NEW)
    table.run(100)
    assert table.scoreboards() == shown and max(table.picture(2)) < before / 2
    table.press("L", every_ms=36)
    assert table.wires.tone
    table.run(50)
    table.play(some_presses(19))
    table.press("L", every_ms=36)
    assert not table.wires.tone
    table.run(50)
    table.play(some_presses(19))
    played = [(NAMES[game.machine], len(game.moves), game.ending) for game in table.games()]
    assert played == [("notebook", 30, records.FINISHED), ("seer", 20, records.FINISHED)]


@pytest.mark.parametrize(
    "bad", [{"SOUND": "loud"}, {"PIN_LEFT": "GP9"}, {"NAME": "x" * 121}, {"NAME": "a\tb"}]
)
def test_one_bad_value_changes_nothing(bench, bad):
    table = bench()
    before = live(table)
    with pytest.raises(RefusedError, match=next(iter(bad))):
        requests.change_settings(table.link, {"BRIGHTNESS": "30"} | bad)
    assert live(table) == before and table.flash.operations == 0


@pytest.mark.parametrize("operation", range(18))
def test_a_cut_leaves_the_old_settings_or_the_new_and_the_log_whole(bench, operation):
    table = bench(stores.flash_with(40))
    requests.change_settings(table.link, {"NAME": "Old", "BRIGHTNESS": "50"})
    old, score = live(table), table.score()
    table.flash.cut_power_after(operation, Random(operation))
    with suppress(OracleError):
        requests.change_settings(table.link, NEW)
    assert table.pico.powered == (operation == 17)
    table.power_cycle()
    assert live(table) in ((old, NEW) if operation < 17 else (NEW,))
    assert table.score() == score and len(table.games()) == 40 and not table.status().damaged_slots


def test_they_outlive_the_log_going_round(bench):
    table = bench(stores.wrapped_log(2))
    for brightness in range(20, 31):
        requests.change_settings(table.link, NEW | {"BRIGHTNESS": str(brightness)})
    table.pico.power_off()
    store = stores.open_store(table.flash)
    newest_game = store.totals.next_game
    while store.slots.oldest_game <= newest_game:
        stores.store_games(store, 100, 2)
    table.power_on()
    assert live(table) == NEW


def test_they_outlive_an_update_unless_it_changes_them(bench):
    table = bench(BRIGHTNESS=90)
    requests.change_settings(table.link, NEW)
    table.pico.power_off()
    updated = bench(table.flash, BRIGHTNESS=90, MACHINE="veteran")
    assert live(updated) == NEW | {"MACHINE": "veteran"}
    requests.change_settings(updated.link, {})
    updated.power_cycle()
    assert live(updated)["BRIGHTNESS"] == "90"
