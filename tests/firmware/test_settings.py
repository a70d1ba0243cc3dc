import tomllib
from pathlib import Path

import pytest

from oracle import settings
from oracle_host.link import requests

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
