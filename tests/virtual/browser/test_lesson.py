"""Spot the fake, through the table's messages."""

import pytest

from oracle_host.virtual.portable.lesson import read_tosses

TOSSED = "HHHHTTTTHTHHTTHTHHHTTHTTTTHHTH"
MADE_UP = "HTHTHHTHTHTTHTHTHTHHTHTHTHTTHT"


def spelt(heads, tails, between=" "):
    return between.join(heads if toss == "H" else tails for toss in TOSSED)


def answer(table, first, second):
    return table.obey(["judge", first, second])["lesson"][0]


@pytest.mark.parametrize(
    "typed",
    [
        TOSSED,
        f"\ufeff {TOSSED[:9].lower()}\r\n{TOSSED[9:]}\xa0\n",
        spelt("H", "t", ", "),
        spelt("\u201cH\u201d", "\u201cT\u201d", " \u2013 "),
        spelt("1", "0", "\t"),
        spelt("1", "2"),
        spelt("P", "F", ""),
        spelt("Heads", "tails", ";"),
        spelt("heads", "tails").replace("heads", "head", 2).replace("tails", "T", 2),
        spelt("cara", "cruz", "\n"),
        spelt("\u6b63", "\u53cd", "\u3001"),
        "\n".join(f"{number}. {toss}" for number, toss in enumerate(TOSSED, start=1)),
        "\n".join(f"{number}\t{int(toss == 'H')}" for number, toss in enumerate(TOSSED, start=1)),
        " ".join(f"{number}{toss}" for number, toss in enumerate(TOSSED)),
        "\n".join(f"{at + 1}-{at + 10}: {TOSSED[at : at + 10]}" for at in (0, 10, 20)),
        spelt("1", "-1"),
        spelt("+", "-"),
        spelt("on", "off"),
        spelt("\u2b06\ufe0f", "\u2b07\ufe0f", ""),
    ],
)
def test_a_list_is_read_however_it_is_typed(typed):
    tosses, stray = read_tosses(typed)
    assert ("".join("HT"[toss != tosses[0]] for toss in tosses), stray) == (TOSSED, "")


def test_the_made_up_list_is_picked_in_either_box_and_on_equal_lengths(table):
    assert answer(table, MADE_UP, TOSSED)[0].startswith("List A looks more human")
    pick, first, second, compared, record = answer(table, TOSSED * 9, MADE_UP)
    assert pick.startswith("List B looks more human")
    assert first == "List A \u2192 Passed as a coin."
    assert second.startswith("List B \u2192 Caught as a human. At most 1 coin in")
    assert "first 30 tosses" in compared
    assert "lists of 30" in record


def test_a_list_and_its_mirror_image_are_a_tie_at_any_length(table):
    mirrored = MADE_UP.translate(str.maketrans("HT", "TH"))
    said = answer(table, MADE_UP * 50, mirrored * 50)
    assert said[0] == "The two lists look equally human."
    assert "first 200 tosses" in said[3]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "needs at least 20 tosses, and has 0."),
        ("heads tails heads", "needs at least 20 tosses, and has 3."),
        (TOSSED + "G", "has \u201cg\u201d."),
        ("Result " + TOSSED, "has \u201cresult\u201d."),
        (TOSSED + " 3H 2T", "has \u201c3h\u201d."),
        (TOSSED + " 7", "has \u201c7\u201d."),
        (spelt("heads", "tails") + " edge", "has \u201cedge\u201d."),
    ],
)
def test_a_list_that_cannot_be_judged_is_named_with_the_cause(table, typed, cause):
    (said,) = answer(table, MADE_UP, typed)
    assert said.startswith(f"List B {cause}")
