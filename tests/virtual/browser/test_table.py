"""The virtual table on a manual clock."""

import socket
from urllib.parse import urlsplit

import pytest

from oracle.link import codec
from oracle_host.exhibit.language import read_languages
from oracle_host.virtual.browser.pace import Pace
from oracle_host.virtual.browser.state import open_state
from oracle_host.virtual.browser.table import VirtualTable
from tests.support.bench import Bench, some_presses
from tests.support.eye import scoreboard, words

SIDES = {"L": "left", "R": "right"}


def tap(table, presses):
    for press in presses:
        table.set_switch(SIDES[press], True)
        table.set_switch(SIDES[press], False)


def settle(table):
    while table.pressing:
        table.advance(16)
    table.advance(500)


def scoreboards(table):
    return [scoreboard(picture) for picture in table.pictures()[2:]]


def points(table):
    return sum(map(int, scoreboards(table)))


def logged(table):
    """The presses of each game, as another Pico reads them from this one's flash."""
    table.set_mains(False)
    games = Bench(table._state.flash).log()
    return ["".join("LR"[move & 1] for move in game.moves) for game in games]


def miss(table):
    tap(table, "RL"[table._pico.table.play.game.sealed])
    settle(table)


def hit(table):
    tap(table, "LR"[table._pico.table.play.game.sealed])
    settle(table)


@pytest.mark.parametrize("presses", [some_presses(100), "L" * 100, "LR" * 50])
def test_taps_that_arrive_all_at_once_are_played_in_order(table, presses):
    tap(table, presses)
    settle(table)
    assert logged(table) == [presses]


def test_no_tap_is_lost_to_the_erase_that_readies_a_new_table(table):
    table.advance(4000)
    tap(table, some_presses(40))
    settle(table)
    assert logged(table) == [some_presses(40)]


def test_taps_that_overlap_are_two_presses(table):
    for first, second in (("left", "right"), ("right", "left")) * 3:
        for closed in (True, False):
            table.set_switch(first, closed)
            table.set_switch(second, closed)
    settle(table)
    assert logged(table) == ["LRRL" * 3]


def test_both_buttons_at_once_are_no_press(table):
    tap(table, "L")
    table.close_both()
    for side in SIDES.values():
        table.set_switch(side, False)
    tap(table, "R")
    settle(table)
    assert logged(table) == ["LR"]


def test_a_second_key_for_a_held_button_is_another_press(table):
    table.set_switch("left", True)
    tap(table, "L")
    settle(table)
    assert logged(table) == ["LL"]


def test_a_held_key_counts_once_and_stays_held(table):
    table.set_switch("left", True)
    until(table, lambda: "Button L is stuck." in table.news)
    assert logged(table) == ["L"]


def test_taps_while_the_mains_is_off_are_not_saved_up(table):
    tap(table, "LR")
    settle(table)
    table.set_mains(False)
    assert table.pictures() == [b""] * 4
    tap(table, "RRR")
    table.advance(100)
    table.set_mains(True)
    tap(table, "L")
    settle(table)
    assert logged(table) == ["LR", "L"]


@pytest.mark.parametrize("frame_ms", [1, 3, 7, 17])
def test_no_frame_catches_a_press_half_answered(table, frame_ms):
    tap(table, some_presses(100))
    lamps_seen_with = {}
    while table.pressing:
        table.advance(frame_ms)
        lamps_seen_with.setdefault(table.news, set()).add(tuple(table.peek_lamps()))
    in_play = {news: lamps for news, lamps in lamps_seen_with.items() if "Presses left" in news}
    assert [news for news, lamps in in_play.items() if len(lamps) > 1] == []
    assert [int(news.split()[-1].rstrip(".")) for news in in_play] == list(range(99, 0, -1))


def until(table, condition):
    for _ in range(400):
        if condition():
            return
        table.advance(250)
    pytest.fail(f"it never happened: {table.news}")


def test_the_news_follows_a_visit_and_nothing_lingers(table):
    assert table.news == "Lifetime score: Player 0, Machine 0. Press L or R to start."
    hit(table)
    assert table.news == "It guessed you. Player 0, Machine 1. Presses left: 99."
    miss(table)
    miss(table)
    heard = [table.news]
    until(table, lambda: heard.append(table.news) or table.news.startswith("Lifetime"))
    assert list(dict.fromkeys(heard)) == [
        "You fooled it. Player 2, Machine 1. Presses left: 97.",
        "Paused. Press to go on, or hold both buttons to start afresh. "
        "Player 2, Machine 1. Presses left: 97.",
        "Game over. It was too short to judge. Player 2, Machine 1.",
        "Lifetime score: Player 2, Machine 1. Press L or R to start.",
    ]


@pytest.mark.parametrize(
    ("plays", "verdict"),
    [
        ([miss, hit] * 10, "A draw. Player 10, Machine 10. Luck could explain that score."),
        ([miss] * 14 + [hit] * 6, "You win. Player 14, Machine 6. Luck could explain"),
        ([hit] * 15 + [miss] * 5, "The machine wins. Player 5, Machine 15. That is unlikely"),
    ],
)
def test_the_verdict_counts_the_last_press_and_outlasts_ignored_ones(table, plays, verdict):
    table.choose("GAME_LENGTH", "20")
    table.advance(200)
    for play in plays:
        play(table)
    tap(table, "LRL")
    settle(table)
    assert table.news.startswith(f"Game over. {verdict}")


@pytest.mark.parametrize(
    ("presses", "tell"),
    [
        ("LR" * 10, "Your tell: after L or R, you switched sides 19 times out of 19."),
        ("R" * 20, "after L or R, you pressed the same side again 19 times out of 19."),
        ("LLLLRRRRLRLLRRLRLLLR", "No tell was found. That does not prove that you were random."),
    ],
)
def test_the_tell_is_a_sentence_from_the_moment_that_the_game_ends(table, presses, tell):
    table.choose("GAME_LENGTH", "20")
    tap(table, presses)
    while not table.news.startswith("Game over"):
        table.advance(10)
    assert table.news.endswith(tell)


def test_the_place_among_recent_players_follows_the_tell(table):
    table.choose("GAME_LENGTH", "20")
    tap(table, "LR" * 10)
    settle(table)
    result = table._pico.table.play.result
    result.rivals, result.beaten = 31, 4
    assert table.news.endswith("out of 19. You did better than 4 of 31 recent players.")


def test_two_languages_reach_the_leds_and_the_captions(tmp_path, bridge):
    with open_state(tmp_path) as state:
        table = VirtualTable(state, bridge, {}, languages=read_languages(["fr", "en"]))
        table.set_mains(True)
        assert [text.split(". ")[-1] for text in table.captions()] == [
            "Appuyez sur G ou D pour commencer.",
            "Press G or D to start.",
        ]
        for said in ("PRESSEZ / G OU D", "PRESS / G OR D"):
            until(table, lambda said=said: words(b"".join(table.pictures()[:2])) == said)
        table.set_mains(False)


def test_another_machine_keeps_the_score(table):
    tap(table, "LRLLR")
    settle(table)
    table.choose("MACHINE", "seer")
    table.advance(1000)
    assert points(table) == 5


def test_panels_and_pins_are_wired_as_the_settings_say(table):
    table.choose("PANEL_3", "bottom-right rows BGR")
    table.choose("PIN_LEFT", "GP7")
    tap(table, "LLL")
    settle(table)
    assert points(table) == 3


def test_the_port_is_silent_while_the_mains_is_off(table, bridge):
    address = urlsplit(bridge.url)
    with socket.create_connection((address.hostname, address.port), timeout=0.1) as program:

        def ask():
            program.sendall(codec.Frame(codec.SETTINGS, b"test", b"").encode())
            for _ in range(10):
                table.advance(16)
            return codec.Decoder(codec.LONGEST_ANSWER).feed(program.recv(4096))

        assert ask().tag == b"test"
        table.set_mains(False)
        with pytest.raises(TimeoutError):
            ask()
        table.set_mains(True)
        assert ask().tag == b"test"


def test_a_week_asleep_ends_the_game_without_being_lived_through(table, monkeypatch):
    lived, advance = [], table.advance
    monkeypatch.setattr(table, "advance", lambda ms: (lived.append(ms), advance(ms)))
    pace = Pace(table, 1000.0)
    tap(table, "LRL")
    for frame in range(300):
        pace.catch_up(1000.0 + 7 * 86_400 + frame / 60)
    assert sum(lived) < 5500
    assert table.news.startswith(("Game over.", "Lifetime score"))
    tap(table, "RR")
    settle(table)
    assert logged(table) == ["LRL", "RR"]


def test_a_clock_that_is_put_back_does_not_stop_the_table(table):
    pace = Pace(table, 5000.0)
    tap(table, "LRL")
    for frame in range(60):
        pace.catch_up(1400.0 + frame / 60)
    assert points(table) == 3
