"""Spot the fake: reads two lists of tosses, and lets the table's verdict pick the more human."""

from __future__ import annotations

from oracle.settings import NUMBERS
from oracle.verdict import FEWEST_PRESSES, judge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle_host.virtual.portable.caption import Phrasebook

_NAMES = ("lesson.first", "lesson.second")
# Beside ASCII's own: quotation marks, dashes, bullets and the like from a word processor.
_PUNCTUATION = "\u2018\u2019\u201c\u201d\u201e\xab\xbb\u2013\u2014\u2022\xb7\u3001\u3002\ufeff"


def answer(texts: tuple[str, str], say: Phrasebook) -> list[str]:
    """A headline, then sentences."""
    names, lists, faults = [say(name) for name in _NAMES], [], []
    for at, text in enumerate(texts):
        tosses, stray = read_tosses(text)
        lists.append(tosses)
        if stray:
            faults.append(say("lesson.stray", list=names[at], text=stray[:20]))
        elif len(tosses) < FEWEST_PRESSES:
            blanks = {"list": names[at], "fewest": FEWEST_PRESSES, "number": len(tosses)}
            faults.append(say("lesson.too_few", **blanks))
    if faults:
        return [" ".join(faults)]
    # Evidence grows with length, so only equal lengths can be compared.
    length = min(len(lists[0]), len(lists[1]), NUMBERS["GAME_LENGTH"][2])
    verdicts = [verdict for tosses in lists if (verdict := judge(tosses[:length]))]
    lead = verdicts[1].evidence - verdicts[0].evidence
    said = [say("lesson.pick", list=names[lead > 0]) if lead else say("lesson.tie")]
    for at, verdict in enumerate(verdicts):
        rarity = " " + say("caption.rarity", number=verdict.one_in)
        outcome = say("caption.human") + rarity if verdict.human else say("caption.passed")
        said.append(names[at] + " \u2192 " + outcome)
    said += [say("lesson.compared", number=length), say.record(length)]
    return said


def read_tosses(text: str) -> tuple[list[int], str]:
    """The tosses, and the first thing that is neither of the list's two commonest, if any is.

    So H and T, 0 and 1, or two words of any language will do. The verdict treats both sides alike.
    """
    words = "".join(each if _is_written(each) else " " for each in text.lower()).split()
    numbers = [word for word in words if word.isdigit()]
    if len(numbers) > 2 and numbers == [str(count + 1) for count in range(len(numbers))]:
        words = [word for word in words if not word.isdigit()]  # they only number the lines
    items = list("".join(words))
    if 5 * sum(items.count(side) for side in _commonest(items)) < 4 * len(items):
        spellings = _commonest(words)
        items = [_in_full(word, spellings) for word in words]
    sides = _commonest(items)
    strays = [item for item in items if item not in sides]
    return [int(item != sides[0]) for item in items], strays[0] if strays else ""


def _is_written(letter: str) -> bool:
    return letter.isalpha() or letter.isdigit() or (letter > "\xa0" and letter not in _PUNCTUATION)


def _commonest(items: list[str]) -> list[str]:
    return sorted(set(items), key=lambda item: (-items.count(item), items.index(item)))[:2]


def _in_full(word: str, sides: list[str]) -> str:
    """So that "head" and "h" count as "heads"."""
    alike = [side for side in sides if side.startswith(word) or word == side + "s"]
    return alike[0] if len(alike) == 1 else word
