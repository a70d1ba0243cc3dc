"""Spot the fake: reads two lists of tosses, and lets the table's verdict pick the more human."""

from __future__ import annotations

from oracle.settings import NUMBERS
from oracle.verdict import FEWEST_PRESSES, judge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle_host.virtual.portable.caption import Phrasebook

_NAMES = ("lesson.first", "lesson.second")
_LONGEST_WORD = 12
# Beside ASCII's own: a word processor's quotation marks, dashes and bullets, and unseen marks.
_MARKS = "\u2018\u2019\u201c\u201d\u201e\xab\xbb\u2013\u2014\u2022\xb7\u3001\u3002\ufeff\ufe0f"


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
    items = text.lower().replace(",", " ").replace(";", " ").split()
    if len(items) < FEWEST_PRESSES or len(set(items)) != 2:  # else they may be signs, or 1 and -1
        words = _unnumbered("".join(each if _is_written(each) else " " for each in text.lower()))
        items = list("".join(words))
        sides = _commonest(items)
        if 5 * sum(items.count(side) for side in sides) < 4 * len(items):
            spellings = _commonest(words)
            items = [_in_full(word, spellings) for word in words]
        elif strays := [word for word in words if set(word) - set(sides)]:
            letter = next(each for each in strays[0] if each not in sides)
            return [], strays[0] if len(strays[0]) <= _LONGEST_WORD else letter
    sides = _commonest(items)
    strays = [item for item in items if item not in sides]
    return [int(item != sides[0]) for item in items], strays[0] if strays else ""


def _unnumbered(text: str) -> list[str]:
    """The words, less any numbers that only count the tosses or the lines."""
    words = text.split()
    if len(words) > 4 and words[::2] == [str(at + 1) for at in range(len(words) // 2)]:
        return words[1::2]
    numbers = "".join(each if each.isdigit() else " " for each in text).split()
    rest = "".join(" " if each.isdigit() else each for each in text).split()
    if rest and len(numbers) > 1 and all(len(number) < 4 for number in numbers):
        counts = [int(number) for number in numbers]
        return rest if counts == sorted(set(counts)) else words
    return words


def _is_written(letter: str) -> bool:
    return letter.isalpha() or letter.isdigit() or (letter > "\xa0" and letter not in _MARKS)


def _commonest(items: list[str]) -> list[str]:
    return sorted(set(items), key=lambda item: (-items.count(item), items.index(item)))[:2]


def _in_full(word: str, sides: list[str]) -> str:
    """So that "head" and "h" count as "heads"."""
    alike = [side for side in sides if side.startswith(word) or word == side + "s"]
    return alike[0] if len(alike) == 1 else word
