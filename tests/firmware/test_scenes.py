"""What each scene means, read back from its pixels."""

import json
from itertools import groupby
from math import comb

import pytest

from oracle.display import font, words
from oracle.machines.machine import LEFT
from oracle.result import beyond_luck
from oracle.store.records import ABANDONED, FINISHED
from oracle_host.machines.tells import tell_of
from oracle_host.virtual.flash import Flash
from tests.support import eye
from tests.support.bench import some_presses
from tests.support.stores import flash_with_score, open_store


def film(table, seconds, look):
    """What `look` sees, each time that it has settled on something new."""
    seen = []
    for _ in range(seconds * 5):
        table.wait(200)
        seen.append(look())
    return [view for view, frames in groupby(seen) if len([*frames]) > 1]


def cards(table, seconds):
    return film(table, seconds, lambda: (table.card(), *table.scoreboards()))


def desk_cards(table, seconds):
    """Each as its text, the colours of its letters, and the side that is crowned."""

    def look():
        picture = table.picture(0)
        (text, colours), *_ = eye.lettering(picture) or [("", "")]
        top = eye.hues(picture)[0]
        crown = "player" if top[:16].strip(".") else "machine" if top[16:].strip(".") else ""
        return text, "".join(colour for colour, _ in groupby(colours.replace(" ", ""))), crown

    return film(table, seconds, look)


def play_to(table, player_points, length):
    """With the peek lamps, a visitor can choose the score."""
    table.press("L")
    player_points -= table.status().in_play[0]
    for turn in range(length - 1):
        guess = table.peek()
        table.press(guess if turn >= player_points else "LR".replace(guess, ""))


def test_at_rest_it_names_the_lifetime_score_invites_and_demonstrates(bench):
    table = bench(flash_with_score(412_907, 618_350), GAME_LENGTH=50)
    assert cards(table, 17) == [
        ("ALL TIME / POINTS", "412 907", "618 350"),
        ("ALL TIME / POINTS", "40%", "60%"),
        ("PRESS / L OR R", "CAN YOU", "FOOL IT?"),
        ("AT / RANDOM", "CAN YOU", "FOOL IT?"),
        ("50 / TIMES", "CAN YOU", "FOOL IT?"),
        ("IT TRIES / TO GUESS", "CAN YOU", "FOOL IT?"),
        ("", "JUST A", "DEMO"),
    ]


def test_no_frame_at_rest_could_be_a_game(bench):
    table = bench(flash_with_score(22, 38))

    def look():
        return table.peek(), bool(table.card()) or table.scoreboards() == ("JUST A", "DEMO")

    assert film(table, 80, look) == [("", True)]  # past the tick counter's first wrap
    assert table.score() == (22, 38)


@pytest.mark.parametrize(
    ("points", "text"),
    [(999, "999"), (8_888_888, "8 888 888"), (88_888_888, "88 888K"), (4_000_000_000, "4 000M")],
)
def test_a_long_score_is_grouped_and_fits(bench, points, text):
    assert bench(flash_with_score(points, 0)).scoreboards() == (text, "0")


def test_an_idle_game_looks_paused_and_says_how_to_start_afresh(bench):
    table = bench()
    table.press(some_presses(61))
    points = [str(side) for side in table.score()]
    table.run(300)
    in_play = max(table.picture(2))
    assert cards(table, 9) == [
        ("", *points),
        ("PAUSED / 39 TO GO", *points),
        ("RESTART / HOLD L+R", *points),
    ]
    assert max(table.picture(2)) < in_play / 2
    assert ("ENDING / SOON", *points) in cards(table, 14)


@pytest.mark.parametrize(
    ("player", "card", "badges", "pointer"),
    [
        (61, "YOU WIN / NOT LUCK", ("crown", ""), range(0, 9)),
        (60, "YOU WIN / BY LUCK?", ("crown", ""), range(10, 15)),
        (50, "A DRAW / BY LUCK?", ("", ""), [15]),
        (40, "IT WINS / BY LUCK?", ("", "crown"), range(16, 21)),
        (39, "IT WINS / NOT LUCK", ("", "crown"), range(22, 31)),
    ],
)
def test_the_verdict(bench, player, card, badges, pointer):
    table = bench()
    play_to(table, player, 100)
    table.wait(1200)
    assert (table.card(), table.badges()) == (card, badges)
    assert table.scoreboards() == (str(player), str(100 - player))
    ruler = eye.hues(table.notebook())[12:]
    assert len(ruler[0]) - len(ruler[0].lstrip(".")) in pointer
    assert "." not in ruler[1][10:22]


def test_luck_is_the_exact_binomial_test_at_every_length():
    for presses in range(20, 201):
        tail = 0
        for points in range(presses, presses // 2 - 1, -1):
            tail += comb(presses, points)
            lead = 2 * points - presses
            assert beyond_luck(lead, presses) == (2 * tail < 0.05 * 2**presses), (points, presses)


def test_the_tell_is_shown_for_both_sides_and_then_the_points_join_the_lifetime_score(bench):
    table, presses = bench(flash_with_score(1000, 2000), GAME_LENGTH=36), "LLRR" * 3 + "LLR" * 8
    table.press(presses)
    tell, (player, machine) = tell_of(presses), table.score()
    shown = cards(table, 21)[2:]
    assert (tell.after, tell.then, tell.times, tell.of) == ("LL", "R", 14, 14)
    assert [card for card, *_ in shown[:3]] == [
        "YOUR / HABIT:",
        "LL > R / RR > L",
        "14 OF 14 / TIMES",
    ]
    assert shown[3] == (f"ALL TIME / +{player - 1000} +{machine - 2000}", "1 000", "2 000")
    assert ("ALL TIME / POINTS", font.grouped(player), font.grouped(machine)) in shown


def test_with_no_tell_it_says_that_none_was_found(bench):
    table = bench(GAME_LENGTH=20)
    table.press("LLLLRRRRLRLLRRLRRLRL")
    assert cards(table, 9)[2][0] == "NO HABIT / FOUND"


@pytest.mark.parametrize("layout", ["table", "desk"])
def test_a_short_abandoned_game_gets_no_winner_verdict_or_tell(bench, layout):
    table = bench(LAYOUT=layout)
    table.press("L" * 19)
    table.wait(25_300)
    if layout == "desk":
        assert desk_cards(table, 2)[0] == ("ALL TIME", "w", "")
    else:
        seen = film(table, 7, lambda: (table.card()[:8], table.badges()))
        assert seen == [("ALL TIME", ("", ""))]


def log_of(*kinds):
    """Each kind is how many games, their machine, length and ending, and the player's points."""
    flash = Flash()
    for count, machine, length, ending, player in kinds:
        store = open_store(flash, length, machine=machine)
        for _ in range(count):
            store.start_game(1, False)
            for turn in range(length):
                store.add_move(LEFT, int(turn < player))
            store.end_game(ending, 10)
    return flash


@pytest.mark.parametrize(("beaten", "others", "shown"), [(9, 21, 3), (9, 20, None), (199, 1, 9)])
def test_the_place_counts_only_like_games_and_needs_thirty(bench, beaten, others, shown):
    unlike = (40, 1, 20, FINISHED, 0), (40, 0, 21, FINISHED, 0), (40, 0, 20, ABANDONED, 0)
    flash = log_of((beaten, 0, 20, FINISHED, 9), *unlike, (others, 0, 20, FINISHED, 10))
    table = bench(flash, GAME_LENGTH=20)
    play_to(table, 10, 20)

    def look():
        return table.card(), eye.hues(table.notebook())[12].count("bb")

    place = [view for view in film(table, 20, look) if view[0].startswith(("YOU BEAT", "RECENT"))]
    expected = [(f"YOU BEAT / {shown} OF 10", shown), ("RECENT / PLAYERS", shown)]
    assert place == (expected if shown else [])


def test_the_desk_names_each_sides_lifetime_score(bench):
    table = bench(flash_with_score(412_907, 618_350), LAYOUT="desk")
    shown = [(text, colours) for text, colours, _ in desk_cards(table, 16)]
    assert shown[:6] == [
        ("ALL TIME", "w"),
        ("POINTS", "w"),
        ("PLAYERS", "b"),
        ("412 907", "b"),
        ("MACHINE", "a"),
        ("618 350", "a"),
    ]
    assert ("40% 60%", "ba") in shown and list(table.wires.pixels) == ["GP2"]


@pytest.mark.parametrize(
    ("player", "winner", "crown"), [(13, "YOU WIN", "player"), (7, "IT WINS", "machine")]
)
def test_the_desk_shows_whose_number_is_whose_and_who_won(bench, player, winner, crown):
    table = bench(LAYOUT="desk", GAME_LENGTH=20)
    play_to(table, player, 20)
    table.run(400)
    bar = eye.hues(table.picture(0))[7]
    assert bar == "b" * round(32 * player / 20) + "a" * round(32 * (20 - player) / 20)
    table.run(300)
    shown = desk_cards(table, 6)
    assert [text for text, *_ in shown[:2]] == [winner, "BY LUCK?"]
    assert shown[2:4] == [("YOU IT", "ba", ""), (f"{player} {20 - player}", "ba", crown)]


def test_two_languages_take_turns_and_rename_the_buttons(bench):
    french = words.ENGLISH | {"left": "G", "right": "D", "habit": "TON\nTIC:"}
    table = bench(files={"/words.json": json.dumps([french, words.ENGLISH]).encode()})
    assert ("PRESS / G OR D", "CAN YOU", "FOOL IT?") in cards(table, 9)
    table.press("L" * 100)
    shown = [card for card, *_ in cards(table, 27)]
    assert shown[2:7:3] == ["TON / TIC:", "YOUR / HABIT:"]
    assert shown[3:8:3] == ["G > G / D > D", "L > L / R > R"]


@pytest.mark.parametrize(
    "file", [b"{", b"[]", b"[{}]", b"[7]", json.dumps([words.ENGLISH | {"it": "\xe9"}]).encode()]
)
def test_a_bad_words_file_falls_back_to_english_and_is_named(bench, file):
    table = bench(files={"/words.json": file})
    assert (table.card(), table.status().bad_settings) == ("ALL TIME / POINTS", ["words"])


def test_every_english_line_fits_a_panel():
    for text in words.ENGLISH.values():
        number = 199 if "GO" in text else 99
        said = text.format(left="L", right="R", side="R", number=number, whole=99)
        assert max(map(font.SMALL.width, said.split("\n"))) <= 32, said


def test_a_restored_score_is_shown_at_once(bench, ask):
    table = bench()
    table.wait(6000)
    assert ask(table, "restore", "--player", 3507, "--machine", 5010, "--yes").code == 0
    table.run(100)
    assert table.scoreboards() == ("3 507", "5 010")
