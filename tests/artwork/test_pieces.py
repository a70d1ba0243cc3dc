"""What the label, the second panel and the card say."""

import re
from dataclasses import replace
from itertools import groupby, pairwise
from math import comb
from pathlib import Path

import pytest

from oracle import machines
from oracle.machines.machine import LEFT, SURELY_LEFT, SURELY_RIGHT, toss
from oracle_host.artwork import figures
from oracle_host.artwork.pieces.cabinet_card import cabinet_card
from oracle_host.artwork.pieces.overlay import case_overlay, overlay
from oracle_host.artwork.pieces.second_panel import EXAMPLE, second_panel, worked_example
from oracle_host.artwork.pieces.wall_label import FEELS_RANDOM, IS_RANDOM, wall_label
from oracle_host.artwork.publish import PIECES
from oracle_host.artwork.sheet import Text
from oracle_host.artwork.typeset import typeset
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.language import read_languages


def words_on(piece, *languages, **settings):
    sheet = piece(Exhibit.of(settings, read_languages(languages)))
    return "\n".join(each.words.text for text in sheet.texts for each in text.paragraphs)


@pytest.mark.parametrize("machine", machines.NAMES)
def test_the_label_is_short_and_says_why_people_fail(machine):
    label = words_on(wall_label, MACHINE=machine)
    assert len(label.split()) < 150
    assert "switch too often and avoid runs" in label


def test_the_label_quotes_the_accuracies_in_the_docs():
    docs = (Path(__file__).parents[2] / "docs/machines.md").read_text(encoding="utf-8")
    (means,) = (line for line in docs.splitlines() if line.startswith("| **mean**"))
    for machine, mean in zip(machines.NAMES, re.findall(r"\d+\.\d+", means), strict=True):
        quoted = re.search(r"guessed (\d+)%", words_on(wall_label, MACHINE=machine))
        assert int(quoted[1]) == round(float(mean))


def test_a_shorter_game_has_its_own_figures():
    for piece in PIECES.values():
        said = words_on(piece, GAME_LENGTH="50")
        assert "100" not in said
        assert re.search("50 (presses|times)", said)
    assert "guessed 57%" in words_on(wall_label, GAME_LENGTH="50")
    assert "guessed 56%" in words_on(wall_label, GAME_LENGTH="40")


def test_luck_covers_nineteen_games_in_twenty_and_little_more():
    for presses in range(20, 201):
        least, most = figures.lucky_scores(presses)
        ways = [comb(presses, score) for score in range(least, most + 1)]
        assert sum(ways[1:-1]) < 0.95 * 2**presses <= sum(ways)
    assert "from 40 to 60 points" in words_on(second_panel)


def test_the_labels_two_strips_show_what_it_claims():
    longest = [max(len(list(run)) for _, run in groupby(s)) for s in (FEELS_RANDOM, IS_RANDOM)]
    assert longest == [2, 6]
    assert 2 * sum(a != b for a, b in pairwise(IS_RANDOM)) == len(IS_RANDOM) - 1


@pytest.mark.parametrize("name", machines.NAMES)
def test_the_worked_example_is_a_sure_guess_on_its_rows_heavy_side(name):
    machine = machines.create(name)
    for press in EXAMPLE:
        machine.learn("LR".index(press), toss(machine.odds(), 3))
    why, guess = worked_example(name)
    assert machine.odds() == (SURELY_LEFT if guess == LEFT else SURELY_RIGHT)
    assert why.decider > 0
    assert why.grains[2 * why.decider + guess] > why.grains[2 * why.decider + 1 - guess]


def test_the_worked_example_fits_in_the_shortest_game():
    assert len(EXAMPLE) < 20


def test_the_rules_do_not_say_right_for_correct():
    assert not re.search(r"\bright\b", words_on(overlay), re.IGNORECASE)


def test_the_leading_languages_letters_are_used_everywhere():
    for piece in PIECES.values():
        said = words_on(piece, "fr", "en")
        assert re.search(r"\bG\b", said)
        assert not re.search(r"\b[LR]+\b(?!\u2019)", said)


def test_only_the_table_is_said_to_have_peek_lamps():
    for piece in (overlay, second_panel):
        assert re.search("peek|lamps", words_on(piece))
        assert not re.search("peek|lamps", words_on(piece, LAYOUT="desk"))


def test_the_card_follows_the_layout_the_pins_and_the_words():
    table = words_on(cabinet_card, "es", PIN_PANEL_3="GP27")
    assert "GP27, Pico pin 32" in table
    assert "I ESTA ATASCADO, D ESTA ATASCADO" in table
    desk = words_on(cabinet_card, LAYOUT="desk")
    assert "Left joins ground to GP14, Pico pin 19" in desk
    assert not re.search("fuse|hatch|mains", desk)


@pytest.mark.parametrize("codes", [["fr"], ["de"], ["es"], ["fr", "de"], ["es", "en"]])
def test_the_shipped_words_fit_for_every_machine_and_layout(codes):
    """Each distinct text is set once, on one sheet, which is much quicker than every piece."""
    languages = read_languages(codes)
    exhibits = [
        Exhibit.of({"LAYOUT": layout, "MACHINE": machine}, languages)
        for machine in machines.NAMES
        for layout in ("table", "desk")
    ]
    sheets = [piece(each) for each in exhibits for piece in (overlay, wall_label, second_panel)]
    sheets += [case_overlay(each) for each in exhibits if each.settings.desk]
    sheets.append(cabinet_card(exhibits[0]))
    texts = dict.fromkeys(mark for sheet in sheets for mark in sheet.marks if type(mark) is Text)
    printed = typeset(replace(sheets[0], marks=list(texts)), exhibits[0].theme, "sheet")
    assert languages[0].entries["seer.how"] in printed.svg
