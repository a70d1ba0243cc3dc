"""The virtual table on a manual clock."""

import gzip
import json
import socket
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from oracle.link import codec
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.language import read_languages
from oracle_host.link import requests
from oracle_host.link.connection import Connection
from oracle_host.virtual.browser.state import FLASH_FILE, open_state
from oracle_host.virtual.browser.table import VirtualTable
from oracle_host.virtual.direct_port import DirectPort
from tests.support.bench import Bench, some_presses
from tests.support.eye import scores, words

SIDES = {"L": "left", "R": "right"}
RULE = "If the machine guesses your press, it scores. If it misses, you score."
LIKE_A_COIN = "LLLLRRRRLRLLRRLRLLLR"
RELEASES = sorted(Path(__file__).parents[2].glob("releases/*/flash.bin.gz"))


def switch(table, name, closed):
    table.obey(["switch", name, closed])


def tap(table, presses):
    for press in presses:
        switch(table, SIDES[press], True)
        switch(table, SIDES[press], False)


def settle(table):
    while table.console.hand.busy:
        table.advance(16)
    table.advance(500)


def news(table, language=0):
    return " ".join(table.view()["captions"][language]).strip()


def points(table):
    return sum(map(int, scores(table.console.picture())))


def oracle_set(table, **changes):
    table._pico.cable.connected = True
    requests.change_settings(Connection(DirectPort(table._pico), "the table"), changes)


@contextmanager
def started(folder, bridge, settings=(), **options):
    with open_state(folder) as state:
        table = VirtualTable(state, bridge, Exhibit.of(dict(settings), **options))
        table.set_mains(True)
        yield table
        table.set_mains(False)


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
            switch(table, first, closed)
            switch(table, second, closed)
    settle(table)
    assert logged(table) == ["LRRL" * 3]


def test_a_second_key_for_a_held_button_is_another_press(table):
    switch(table, "left", True)
    tap(table, "L")
    settle(table)
    assert logged(table) == ["LL"]


def test_a_held_key_counts_once_and_stays_held(table):
    switch(table, "left", True)
    until(table, lambda: "Button L is stuck." in news(table))
    assert logged(table) == ["L"]


def test_taps_while_the_mains_is_off_are_not_saved_up(table):
    tap(table, "LR")
    settle(table)
    table.set_mains(False)
    assert table.console.picture() == b""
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
    while table.console.hand.busy:
        table.advance(frame_ms)
        lamps_seen_with.setdefault(news(table), set()).add(tuple(table.view()["lamps"]))
    in_play = {said: lamps for said, lamps in lamps_seen_with.items() if "Presses left" in said}
    assert [said for said, lamps in in_play.items() if len(lamps) > 1] == []
    assert [int(said.split()[-1].rstrip(".")) for said in in_play] == list(range(99, 0, -1))


def until(table, condition):
    for _ in range(400):
        if condition():
            return
        table.advance(250)
    pytest.fail(f"it never happened: {news(table)}")


def test_the_news_follows_a_visit_and_nothing_lingers(table):
    assert news(table) == f"Press L or R to start. {RULE} Lifetime score: Player 0, Machine 0."
    hit(table)
    assert news(table) == "It guessed you. Player 0, Machine 1. Presses left: 99."
    for _ in range(19):
        miss(table)
    heard = [news(table)]
    until(table, lambda: heard.append(news(table)) or RULE in heard[-1])
    standing = "Player 19, Machine 1. Presses left: 80."
    during, why, question, *walked_away, at_rest = dict.fromkeys(heard)
    assert during == f"You fooled it. {standing}"
    assert why == f"{during} The lights now show why it made that guess."
    assert question == f"Is this your game? Press L for a new game, or R to go on. {standing}"
    assert walked_away[0].startswith("Press L or R to start. Last game: Player 19, Machine 1.")
    assert at_rest == f"Press L or R to start. {RULE} Lifetime score: Player 19, Machine 1."


@pytest.mark.parametrize(
    ("plays", "winner"),
    [
        ([miss, hit] * 10, "A draw. Player 10, Machine 10."),
        ([miss] * 14 + [hit] * 6, "You win. Player 14, Machine 6."),
        ([hit] * 15 + [miss] * 5, "The machine wins. Player 5, Machine 15."),
    ],
)
def test_the_score_counts_the_last_press_and_outlasts_ignored_ones(table, plays, winner):
    table.choose("GAME_LENGTH", "20")
    for play in plays:
        play(table)
    tap(table, "LRL")
    settle(table)
    assert f"Game over. {winner}" in news(table)


@pytest.mark.parametrize(
    ("presses", "tell", "count"),
    [
        ("LR" * 10, "after L or R, you switched sides 19 times out of 19.", "19 OF 19"),
        ("R" * 20, "you pressed R 20 times out of 20.", "20 OF 20"),
        ("LRR" * 3 + "LRRR" * 3 + "LLLLRR" * 2 + "LRRLRR" * 4, "after RLR, you pressed R", "13 OF"),
    ],
)
def test_the_tell_is_a_sentence_with_the_count_that_the_leds_show(table, presses, tell, count):
    table.choose("GAME_LENGTH", str(len(presses)))
    tap(table, presses)
    settle(table)
    said = news(table)
    assert said.startswith("Caught as a human. Game over.")
    assert f"Your tell: {tell}" in said.replace("after R or L", "after L or R")
    until(table, lambda: count in words(table.console.picture()))
    assert f" {count.split()[0]} times" in said


def test_a_game_that_passes_has_no_tell_and_the_next_visitor_is_not_told_you(table):
    table.choose("GAME_LENGTH", "20")
    tap(table, LIKE_A_COIN)
    settle(table)
    result = table._pico.table.play.result
    result.rivals, result.beaten = 31, 4
    assert news(table).startswith("Passed as a coin. Game over.")
    assert news(table).endswith("were random. You did better than 4 of 31 recent players.")
    until(table, lambda: table._pico.table.scene == "last_player")
    assert "Last game: Player" in news(table)
    assert "Passed as a coin." in news(table)
    assert "you" not in news(table).lower()


def test_two_languages_reach_the_leds_the_captions_and_the_self_test(tmp_path, bridge):
    with started(tmp_path, bridge, languages=read_languages(["fr", "en"])) as table:
        assert [caption[0] for caption in table.view()["captions"]] == [
            "Appuyez sur G ou D pour commencer.",
            "Press G or D to start.",
        ]
        for said in ("PIECE", "COIN"):
            until(table, lambda said=said: said in words(table.console.picture()))
        for name in ("service", "left"):
            switch(table, name, True)
            settle(table)
        until(table, lambda: "G -" in words(table.console.picture()))


def test_another_machine_keeps_the_score(table):
    for play in (hit, miss, miss):
        play(table)
    table.obey(["choose", "MACHINE", "seer"])
    assert news(table).endswith("Player 2, Machine 1.")


def described(table):
    view, firmware = table.view(), table._pico.table
    machine, length = firmware.settings["MACHINE"], firmware.settings.game_length
    assert (view["setup"]["machine"], view["setup"]["length"]) == (machine, length)
    assert view["labels"][0]["how"] == view["labels"][0][f"{machine}.how"]
    assert f"After {length} presses" in view["labels"][0]["page.judging"]
    return machine, length


def test_the_page_describes_what_is_running_and_the_last_choice_wins(tmp_path, bridge):
    with started(tmp_path, bridge) as table:
        oracle_set(table, MACHINE="shannon", GAME_LENGTH="50")
        assert described(table) == ("shannon", 50)
        table.choose("LAYOUT", "desk")
        assert described(table) == ("shannon", 50)
    with started(tmp_path, bridge) as table:
        assert described(table) == ("shannon", 50)
        table.choose("MACHINE", "seer")
        table.set_mains(False)
        table.choose("MACHINE", "notebook")
        table.set_mains(True)
        assert described(table) == ("notebook", 50)
        oracle_set(table, MACHINE="veteran")
        table.set_mains(False)
        table.set_mains(True)
        assert described(table) == ("veteran", 50)
    with started(tmp_path, bridge, {"MACHINE": "notebook", "GAME_LENGTH": "100"}) as table:
        assert described(table) == ("notebook", 100)
    with started(tmp_path, bridge) as table:
        assert described(table) == ("notebook", 100)


def test_a_setting_made_during_a_game_is_described_once_it_applies(table):
    hit(table)
    oracle_set(table, GAME_LENGTH="50")
    assert table.view()["setup"]["length"] == 100
    until(table, lambda: table.view()["setup"]["length"] == 50)


def test_a_coin_plays_a_whole_game_that_is_neither_counted_nor_logged(table):
    oracle_set(table, GAME_LENGTH="20")
    hit(table)
    table.obey(["coin", LIKE_A_COIN.replace("L", "0").replace("R", "1"), None])
    assert news(table).startswith("A coin is playing. Coin 0, Machine 0.")
    until(table, lambda: news(table).startswith("Passed as a coin."))
    assert table._coin.pico.table.play.result.presses == 20
    assert news(table).endswith("Its points are not added to the lifetime score.")
    until(table, lambda: news(table).endswith("Lifetime score: Player 0, Machine 1."))
    assert [len(game) for game in logged(table)] == [1]


def test_a_coin_that_is_caught_is_called_a_false_alarm(table):
    table.obey(["coin", "01" * 50, None])
    until(table, lambda: news(table).startswith("Caught as a human."))
    assert "That is a false alarm" in news(table)


def test_a_press_takes_the_table_back_from_the_coin(table):
    table.obey(["coin", "01" * 50, None])
    until(table, lambda: "Coin 0, Machine 0" not in news(table))
    miss(table)
    assert news(table) == "You fooled it. Player 1, Machine 0. Presses left: 99."


@pytest.mark.parametrize("stored", RELEASES, ids=lambda path: path.parent.name)
def test_the_table_of_every_release_opens_with_its_score(stored, tmp_path, bridge):
    (tmp_path / FLASH_FILE).write_bytes(gzip.decompress(stored.read_bytes()))
    expected = json.loads(stored.with_name("expected.json").read_text(encoding="utf-8"))
    with started(tmp_path, bridge) as table:
        assert news(table).endswith("Player {:,}, Machine {:,}.".format(*expected["score"]))


def test_panels_and_pins_are_wired_as_the_settings_say(table):
    table.choose("PANEL_1", "bottom-right rows BGR")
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
    table.catch_up(1000.0)
    tap(table, "LRL")
    for frame in range(300):
        table.catch_up(1000.0 + 7 * 86_400 + frame / 60)
    assert sum(lived) < 5500
    assert news(table).startswith("Press L or R")
    tap(table, "RR")
    settle(table)
    assert logged(table) == ["LRL", "RR"]


def test_a_clock_that_is_put_back_does_not_stop_the_table(table):
    table.catch_up(5000.0)
    tap(table, "LRL")
    for frame in range(60):
        table.catch_up(1400.0 + frame / 60)
    assert points(table) == 3
