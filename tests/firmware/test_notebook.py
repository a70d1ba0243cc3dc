from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from oracle.machines.machine import COIN, EVEN, SURELY_LEFT, SURELY_RIGHT, Why
from oracle.machines.notebook import LONGEST, Notebook

LETTERS = {SURELY_LEFT: "L", SURELY_RIGHT: "R", EVEN: "?"}


def by_dictionary(presses):
    """The rule, written again from its description and sharing nothing with the firmware."""
    seen = Counter()
    for turn, press in enumerate(presses):
        contexts = [presses[start:turn] for start in range(max(0, turn - 5), turn + 1)]
        deciding = [
            c for c in contexts if seen[c, "L"] + seen[c, "R"] >= 2 and seen[c, "L"] != seen[c, "R"]
        ]
        if deciding:
            yield max("LR", key=lambda side: seen[deciding[0], side]), len(deciding[0])
        else:
            yield "?", None
        seen.update((context, press) for context in contexts)


def by_notebook(presses, notebook):
    why = Why()
    for press in presses:
        odds = notebook.odds()
        notebook.explain(why)
        yield LETTERS[odds], None if why.decider == COIN else LONGEST - why.decider
        notebook.learn("LR".index(press), 0)


def test_the_worked_example():
    guesses, lengths = zip(*by_notebook("LLRLLRLLR", Notebook()), strict=True)
    assert "".join(guesses) == "??LLLLLLR"
    assert lengths == (None, None, 0, 0, 0, 1, 0, 0, 2)


@given(st.lists(st.text("LR", max_size=300), min_size=1, max_size=3))
def test_agrees_with_a_plain_dictionary_game_after_game(games):
    notebook = Notebook()
    for presses in games:
        assert list(by_notebook(presses, notebook)) == list(by_dictionary(presses))
        notebook.reset()
