"""What the label, the second panel, the card and the teacher's sheet say."""

import re
from dataclasses import replace
from io import BytesIO
from itertools import groupby, pairwise
from pathlib import Path

import pytest
import segno
from PIL import Image

from oracle import machines
from oracle.machines.machine import LEFT, SURELY_LEFT, SURELY_RIGHT, toss
from oracle_host.artwork.figures import EXAMPLE, STRIPS, example_game
from oracle_host.artwork.pieces import overlays, pieces, second_panel, wall_label
from oracle_host.artwork.typeset import typeset
from oracle_host.exhibit.verdict_figures import CAUGHT_AS_HUMAN
from tests.support.printed import exhibit, pages, piece, words_on


@pytest.mark.parametrize("machine", machines.NAMES)
def test_the_label_is_short_and_says_why_people_fail(machine):
    label = words_on("wall-label", MACHINE=machine)
    assert len(label.split()) < 150
    assert "switch too often and avoid runs" in label


def test_the_label_quotes_the_accuracies_in_the_docs():
    docs = (Path(__file__).parents[2] / "docs/machines.md").read_text(encoding="utf-8")
    (means,) = (line for line in docs.splitlines() if line.startswith("| **mean**"))
    for machine, mean in zip(machines.NAMES, re.findall(r"\d+\.\d+", means), strict=True):
        quoted = re.search(r"guessed (\d+)%", words_on("wall-label", MACHINE=machine))
        assert int(quoted[1]) == round(float(mean))


def test_a_shorter_game_has_its_own_figures():
    for name in ("wall-label", "cabinet-card"):
        said = words_on(name, GAME_LENGTH="50")
        assert "100" not in said
        assert re.search("50 (presses|times)", said)
    assert "guessed 57%" in words_on("wall-label", GAME_LENGTH="50")
    assert f"caught {CAUGHT_AS_HUMAN[50]}%" in words_on("wall-label", GAME_LENGTH="50")
    assert "guessed 56%" in words_on("wall-label", GAME_LENGTH="40")


def test_the_teachers_sheet_has_a_page_for_each_language_and_a_true_figure_for_runs():
    ending_in = [2, 0, 0, 0]  # the lists with no run of five, by the length of their last run
    for _ in range(99):
        ending_in = [sum(ending_in), *ending_in[:-1]]
    english, german = (page.extract_text() for page in pages("teachers-sheet", exhibit("en", "de")))
    assert f"five or more {1 - sum(ending_in) / 2**100:.0%}" in " ".join(english.split())
    assert "Finde die Fälschung" in german
    assert "{" not in english + german


def test_the_labels_two_strips_show_what_it_claims():
    longest = [max(len(list(run)) for _, run in groupby(s)) for s in STRIPS.values()]
    assert longest == [2, 6]
    assert 2 * sum(a != b for a, b in pairwise(STRIPS["is_random"])) == len(STRIPS["is_random"]) - 1


@pytest.mark.parametrize("name", machines.NAMES)
def test_the_worked_example_is_a_sure_guess_on_its_rows_heavy_side(name):
    machine = machines.create(name)
    for press in EXAMPLE:
        machine.learn("LR".index(press), toss(machine.odds(), 3))
    why, guess = example_game(name).why, example_game(name).guess
    assert machine.odds() == (SURELY_LEFT if guess == LEFT else SURELY_RIGHT)
    assert why.decider > 0
    assert why.grains[2 * why.decider + guess] > why.grains[2 * why.decider + 1 - guess]


def test_the_worked_example_fits_in_the_shortest_game():
    assert len(EXAMPLE) < 20


@pytest.mark.parametrize(
    ("name", "plays", "row"),
    [
        ("shannon", [(0, 1), (1, 1)], "won, switched, lost"),
        ("shannon", [(0, 0), (0, 1)], "lost, stayed, won"),
        ("seer", [(0, 1), (1, 1)], "lost, stayed, won"),
    ],
)
def test_the_situations_are_named_in_the_machines_own_order(name, plays, row):
    machine = machines.create(name)
    for press, guess in plays:
        machine.learn(press, guess)
    rows = re.findall(r"^\w+, \w+, \w+$", words_on("second-panel", MACHINE=name), re.MULTILINE)
    assert rows[machine.situation] == row


def test_the_leading_languages_letters_are_used_everywhere():
    for name in ("overlay", "wall-label", "second-panel", "cabinet-card"):
        said = words_on(name, "fr", "en")
        assert re.search(r"\bG\b", said)
        assert not re.search(r"\b[LR]+\b(?!\u2019)", said)


def test_only_the_table_is_said_to_have_peek_lamps():
    assert "lamps" in words_on("second-panel")
    assert "lamps" not in words_on("second-panel", LAYOUT="desk")


def test_the_card_follows_the_layout_the_pins_and_the_words():
    table = words_on("cabinet-card", "es", PIN_PANEL_3="GP27")
    assert "GP27, Pico pin 32" in table
    assert "I ESTA ATASCADO, D ESTA ATASCADO" in table
    desk = words_on("cabinet-card", LAYOUT="desk")
    assert "Left joins ground to GP14, Pico pin 19" in desk
    assert not re.search("fuse|hatch|mains", desk)


@pytest.mark.parametrize("codes", [["fr"], ["de"], ["es"], ["fr", "de"], ["es", "fr"]])
def test_the_shipped_words_fit(codes):
    """The pieces are set once each, and those that name the machine once for every machine."""
    wanted = [
        *pieces(exhibit(*codes), "https://a.example"),
        *overlays(exhibit(*codes, LAYOUT="desk")),
    ]
    for machine in machines.NAMES[1:]:
        desk = exhibit(*codes, MACHINE=machine, LAYOUT="desk")
        wanted.append(
            second_panel(desk) if len(codes) == 1 else wall_label(desk, "https://a.example")
        )
    for each in wanted:
        if each.template not in ("tiles", "led-proof"):
            assert typeset(replace(each, formats=())).problems == []


@pytest.mark.parametrize(
    ("name", "corner", "section"),
    [("wall-label", (237, 368), ""), ("teachers-sheet", (160, 12), "#lesson")],
)
def test_the_qr_code_is_that_of_the_address_with_its_quiet_zone(name, corner, section):
    address, per_mm, side = "https://museum.example/oracle?a=1&b=<2>", 4, 38
    drawn = typeset(replace(piece(name, exhibit(), address), formats=("png",)), 25.4 * per_mm)
    image = Image.open(BytesIO(drawn.files[f"{name}.png"])).convert("L")
    modules = [list(row) for row in segno.make_qr(address + section, error="m").matrix_iter()]
    centres = [(number + 0.5) * side / len(modules) for number in range(len(modules))]
    xs, ys = ([int((start + at) * per_mm) for at in centres] for start in corner)
    assert [[image.getpixel((x, y)) < 128 for x in xs] for y in ys] == modules
