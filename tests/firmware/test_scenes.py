"""What each scene means, read back from its pixels."""

import json
import re
from itertools import groupby

import pytest

from oracle.display import font, words
from oracle.machines.machine import LEFT
from oracle.store.records import ABANDONED, FINISHED
from oracle.verdict import judge
from oracle_host.virtual.flash import Flash
from tests.support import eye
from tests.support.bench import QUESTION_MS, some_presses
from tests.support.stores import flash_with_score, open_store

CAUGHT = "CAUGHT! / YOU ARE / HUMAN"
INVITATION = "PRESS / 100 / TIMES AT / RANDOM"


def film(table, seconds, look=None):
    """What `look` sees, each time that it has settled on something new."""
    seen = []
    for _ in range(int(seconds * 5)):
        table.wait(200)
        seen.append((look or table.card)())
    return [view for view, frames in groupby(seen) if len([*frames]) > 1]


def desk_film(table, seconds):
    return film(table, seconds, lambda: eye.words(table.picture(0)))


def verdict_of(presses):
    return judge([press == "R" for press in presses])


def a_coins_game(table, length, winner):
    """Plays a coin's presses, on the first seed at which they pass with this winner."""
    for seed in range(200):
        presses = some_presses(length, seed)
        if not verdict_of(presses).human:
            played = table(seed)
            played.press(presses)
            player, machine = played.score()
            if (player > machine) - (player < machine) == winner:
                return played
    raise AssertionError


def words_file(*changes):
    return {"/words.json": json.dumps([words.ENGLISH | each for each in changes]).encode()}


def test_at_rest_it_names_the_all_time_points_invites_and_demonstrates(bench):
    table = bench(flash_with_score(412_907, 618_350), GAME_LENGTH=50)
    shown = film(table, 17)
    assert shown[:5] == [
        "PLAYERS / 412 907 / ALL TIME / POINTS / PRESS",
        "MACHINE / 618 350 / ALL TIME / POINTS / PRESS",
        "CAN YOU / PASS FOR / A COIN? / PRESS",
        "IT TRIES / TO GUESS / YOUR / MOVES / PRESS",
        "PRESS / 50 / TIMES AT / RANDOM",
    ]
    assert shown[5].startswith("DEMO")


def test_no_frame_at_rest_could_be_a_game_and_each_says_to_press(bench):
    table = bench(flash_with_score(22, 38))

    def look():
        return table.peek(), table.scoreboards(), "PRESS" in table.card()

    assert set(film(table, 80, look)) == {("", ("", ""), True)}  # past the ticks' first wrap
    assert table.score() == (22, 38)


@pytest.mark.parametrize(
    ("points", "text"),
    [(999, "999"), (8_888_888, "8 888 888"), (88_888_888, "88 888K"), (4_000_000_000, "4 000M")],
)
def test_a_long_score_is_grouped_and_fits(bench, points, text):
    assert bench(flash_with_score(points, 0)).all_time_points() == (text, "0")


def test_a_first_timers_pause_hides_nothing(bench):
    table = bench()
    table.press("LRL", every_ms=1000)
    assert film(table, 7, table.display) == [table.display()]


@pytest.mark.parametrize(
    ("machine", "presses", "said"),
    [
        ("notebook", "RRRRLLRLLRLLR", "IT SAID R / AS YOU DID / AFTER RLL"),
        ("notebook", "LLR" * 5, "IT SAID R / AS YOU DID / BEFORE"),
        ("notebook", "LLLLLLLLLRR", "IT SAID L / AS YOU DID / BEFORE"),
        ("shannon", "L" * 12, "IT SAID L / BY YOUR / PATTERNS"),
    ],
)
@pytest.mark.parametrize("waits_for_the_bands", [False, True])
def test_a_short_pause_explains_the_last_guess_in_words_and_then_in_grains(
    bench, machine, presses, said, waits_for_the_bands
):
    table = bench(MACHINE=machine)
    table.press(presses)
    table.wait(2000)
    bands = [row[5:27] for row in eye.hues(table.display())[14:26]]
    table.wait(2000)
    assert table.card().partition(" / ")[2] == f"{said} / {100 - len(presses)} TO GO"
    assert table.scoreboards() == tuple(map(str, table.score()))
    if waits_for_the_bands:
        table.wait(4000)
        assert [row[5:27] for row in eye.hues(table.display())[14:26]] == bands
    table.press("L", every_ms=300)
    assert eye.line(table.display(), 8) in ("GOT YOU", "FOOLED IT")


def test_a_long_pause_asks_with_an_arrow_to_each_button(bench):
    table = bench()
    table.press(some_presses(61))
    table.wait(QUESTION_MS)
    picture = table.display()
    said = [eye.line(picture, top) for top in (0, 8, 14)]
    arrows = eye.hues(picture)[31]
    assert said == ["39 TO GO", "NEW", "GAME"] and eye.line(picture, 21).endswith("GO ON")
    assert (arrows[:16].strip("."), arrows[16:].strip(".")) == ("b", "w")


@pytest.mark.parametrize(
    ("winner", "said"),
    [
        (1, "YOU WIN / YOU PASS / FOR A / COIN!"),
        (0, "A DRAW / YOU PASS / FOR A / COIN!"),
        (-1, "IT WINS / BUT YOU / PASS FOR / A COIN!"),
    ],
)
def test_a_coin_passes_whoever_wins_and_is_shown_no_tell(bench, winner, said):
    table = a_coins_game(lambda seed: bench(seed=seed, GAME_LENGTH=20), 20, winner)
    table.wait(700)
    assert table.card().partition(" / ")[2] == said
    assert table.scoreboards() == tuple(map(str, table.score()))
    assert film(table, 10)[1:] == ["NO HABIT / FOUND", "LAST / PLAYER: / PASSED / PRESS"]


@pytest.mark.parametrize("machine", ["notebook", "veteran", "shannon", "seer"])
def test_the_whole_ending_comes_within_seven_seconds(bench, machine):
    table = bench(MACHINE=machine, GAME_LENGTH=200)
    table.press("LR" * 100)
    table.wait(500)
    verdict, tell = film(table, 6)
    assert verdict.endswith(CAUGHT) and tell == "YOU / SWITCHED / SIDES / 199/199"
    assert "ONLY 1 IN / 1000 / COINS / LOOKS SO / HUMAN" in film(table, 5)


def times_followed(presses, run, then):
    following = [presses[at + len(run)] for at in range(len(presses) - len(run))
                 if presses.startswith(run, at)]  # fmt: skip
    return following.count(then), len(following)


@pytest.mark.parametrize(
    ("presses", "habit", "counted"),
    [
        ("R" * 50, "YOU KEPT / PRESSING / R", [("", "R")]),
        ("LR" * 25, "YOU / SWITCHED / SIDES", [("L", "R"), ("R", "L")]),
        ("L" * 25 + "R" * 25, "YOU KEPT / THE SAME / SIDE", [("L", "L"), ("R", "R")]),
        ("LLRRLRLLRLRRLLRLRRLRLLRRLLRLRRLLRRLRLLRLRRLLRRLLRL",
         "AFTER 2 / ALIKE YOU / SWITCHED", [("LL", "R"), ("RR", "L")]),
    ],
)  # fmt: skip
def test_the_tell_is_true_of_the_visitors_own_presses(bench, presses, habit, counted):
    table = bench(GAME_LENGTH=50)
    table.press(presses)
    table.wait(4000)
    times, whole = map(sum, zip(*(times_followed(presses, *pair) for pair in counted), strict=True))
    assert table.card() == f"{habit} / {times} OF {whole} / TIMES"


def test_a_tell_that_names_sides_counts_only_those_sides(bench):
    games = (some_presses(15, seed) + "LRR" * 5 + "RRR" + "LRRR" * 4 + "L" for seed in range(999))
    presses = next(
        game
        for game in games
        if (tell := verdict_of(game).tell) and len({*tell.after}) == 2 and tell.of > tell.own_of
    )
    table = bench(GAME_LENGTH=50)
    table.press(presses)
    table.wait(4000)
    said = re.fullmatch(r"AFTER (\w+) / YOU / PRESSED (.) / (\d+) OF (\d+) / TIMES", table.card())
    assert (int(said[3]), int(said[4])) == times_followed(presses, said[1], said[2])


@pytest.mark.parametrize("arrives_ms", [0, 2000, 5000])
def test_whoever_presses_on_is_told_that_it_is_over_and_gets_no_more_of_the_result(
    bench, arrives_ms
):
    table, seen = bench(log_of((40, 0, 20, FINISHED, 9)), GAME_LENGTH=20), []
    table.press("LR" * 10)
    table.wait(arrives_ms)
    for press in some_presses(40):
        table.press(press, every_ms=250)
        seen.append(table.card())
    assert "FINISHED" in seen[6 if arrives_ms == 0 else 0] and seen[-1] == "GAME / OVER / LET GO"
    afterwards = film(table, 9)
    assert afterwards[1] == "LAST / PLAYER: / CAUGHT / PRESS" and "YOU" not in afterwards[2]


def test_a_game_that_was_left_is_shown_only_as_the_last_players(bench):
    table = bench()
    table.press("LR" * 15)
    table.wait(25_600)
    assert film(table, 5) == ["LAST / PLAYER: / CAUGHT / PRESS", table.card()]
    assert "ALL TIME" in table.card()


@pytest.mark.parametrize("layout", ["table", "desk"])
def test_a_short_abandoned_game_gets_no_winner_verdict_or_tell(bench, layout):
    table = bench(LAYOUT=layout)
    table.press("L" * 19)
    table.wait(25_300)
    assert eye.words(table.picture(0)) == ("ALL TIME" if layout == "desk" else "PLAYERS")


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
    table.press("L")
    to_win = 10 - table.status().in_play[0]
    for turn in range(19):  # with the peek lamps, a visitor can choose the score
        table.press(table.peek() if turn >= to_win else "LR".replace(table.peek(), ""))

    def look():
        return table.card(), eye.hues(table.display())[31].count("bb")

    place = [view for view in film(table, 18, look) if view[0].startswith("YOU BEAT")]
    assert place == ([(f"YOU BEAT / {shown} OF 10 / RECENT / PLAYERS", shown)] if shown else [])


def test_the_desk_names_each_sides_all_time_points(bench):
    table = bench(flash_with_score(412_907, 618_350), LAYOUT="desk")
    assert desk_film(table, 11)[:9] == [
        *("ALL TIME", "POINTS", "PLAYERS", "412 907", "MACHINE", "618 350"),
        *("CAN YOU", "PASS FOR", "A COIN?"),
    ]
    assert list(table.wires.pixels) == ["GP2"]


def test_the_desk_tells_the_whole_ending_before_a_press_can_end_it(bench):
    table = bench(LAYOUT="desk", GAME_LENGTH=32)
    table.press("LR" * 16)
    table.run(220)
    player, machine = table.score()
    assert eye.hues(table.picture(0))[7] == "b" * player + "a" * machine
    table.run(400)
    assert table.scoreboards() == (str(player), str(machine))
    ended, shown = table.pico.ms - 700, []
    while table.pico.ms < ended + 6700:
        table.run(100)
        shown += [said] if (said := eye.words(table.picture(0))) not in shown else []
    assert shown[shown.index("IT WINS") :] == [
        *("IT WINS", "CAUGHT!", "YOU ARE", "HUMAN"),
        *("YOU", "SWITCHED", "SIDES", "31 OF 31", "TIMES"),
    ]


def test_the_desk_asks_after_a_long_pause(bench):
    table = bench(LAYOUT="desk")
    table.press("LRL")
    table.wait(9200)
    assert desk_film(table, 7)[:6] == ["97 TO GO", "NEW", "GAME", "PRESS L", "GO ON", "PRESS R"]


def test_two_languages_take_turns_and_rename_the_buttons(bench):
    french = {"left": "G", "right": "D", "tell_side": "TON TIC: {side}"}
    table = bench(files=words_file(french, {"left": "G", "right": "D"}), GAME_LENGTH=20)
    table.press("L" * 20)
    tells = [card for card in film(table, 15) if card.endswith("TIMES")]
    assert tells == [
        "TON TIC: G / 20 OF 20 / TIMES",
        "YOU KEPT / PRESSING / G / 20 OF 20 / TIMES",
    ]
    table.press("S")
    table.wait(20_500)
    table.hold("L")
    table.wait(500)
    assert eye.words(table.picture(0)) == "G -"


@pytest.mark.parametrize("text", ["GELIJKSPEL", "GEEN TOEVAL"])
def test_a_line_that_is_too_wide_pans_to_its_end(bench, text):
    table = bench(files=words_file({"it_wins": text}), GAME_LENGTH=20)
    table.press("L" * 20)
    seen = film(table, 3.4, lambda: eye.line(table.display(), 8))
    assert any(line.startswith(text[:7]) for line in seen)
    assert any(line.endswith(text[-7:]) for line in seen)


@pytest.mark.parametrize(
    "file", [b"{", b"[]", b"[{}]", b"[7]", words_file({"draw": "\xe9"})["/words.json"]]
)
def test_a_bad_words_file_falls_back_to_english_and_is_named(bench, file):
    table = bench(files={"/words.json": file})
    assert "ALL TIME / POINTS" in table.card() and table.status().bad_settings == ["words"]


def test_no_english_line_needs_to_pan():
    numbers = {"to_go": 199, "how": 200, "rarity": 1000, "times": 99, "place": 10}
    for key, text in words.ENGLISH.items():
        said = text.format(side="R", run="RRR", number=numbers.get(key, 3), whole=99)
        lines = font.fitted(said.strip(), text.count("\n") + 1)
        assert max(len(font.SMALL.shape(line)) for line in lines) <= 32, said


def test_a_restored_score_is_shown_at_once(bench, ask):
    table = bench()
    table.wait(7000)
    assert ask(table, "restore", "--player", 3507, "--machine", 5010, "--yes").code == 0
    table.run(150)
    assert "PLAYERS / 3 507" in table.card()
