"""The column names that researchers usually choose. Case, spaces and punctuation do not count."""

import re
from collections import defaultdict
from collections.abc import Sequence

SEQUENCE = re.compile("sequence|presses")
RESPONSE = re.compile(
    "(response|resp|choice|answer|key|button|digit|number)s?|seq|keypress(es)?|response(key|value)"
    "|keypressed|keyresp[0-9]*keys|respkeys"
)
PARTICIPANT = re.compile(
    "(participant|subject|subj|sub|person|worker|pp|ppn|vp|pid|pno|prolificp?)"
    "(id|nr|no|num|number|code|name|label)?"
)
PERHAPS_PARTICIPANT = re.compile("id|name|player(id)?")
ORDER = re.compile("(trial|round)(s?thisn|id|n|nr|no|num|number|index)?|index|onset")
BLOCK = re.compile("(block|run|session|condition|phase)(id|nr|no|num|number|type)?")

_SHORTEST_SERIES = 5
_NUMBERED = re.compile(r"(.*?)([0-9]{1,6})([^0-9]*)")


def column_names(cells: Sequence[str]) -> list[str]:
    return [cell.strip("\ufeff#'\" ").lower() for cell in cells]


def is_called(usual: re.Pattern[str], name: str) -> bool:
    return bool(usual.fullmatch(re.sub(r"[\s._-]", "", name[:100])))


def columns_called(usual: re.Pattern[str], names: Sequence[str]) -> list[int]:
    return [at for at, name in enumerate(names) if is_called(usual, name)]


def numbered_series(names: Sequence[str]) -> dict[str, list[int]]:
    """Columns such as X1, X2, X3: for each name without its number, their places by number."""
    numbers: dict[str, dict[int, int]] = defaultdict(dict)
    for at, name in enumerate(names):
        if parts := _NUMBERED.fullmatch(name[:100]):
            numbers[parts[1] + parts[3]][at] = int(parts[2])
    for at, name in enumerate(names):
        # R and pandas rename a repeated column: pick, pick.1, pick.2.
        if name and min(numbers.get(f"{name}.", {}).values(), default=0) == 1:
            numbers[f"{name}."][at] = 0
    return {
        stem: sorted(places, key=places.__getitem__)
        for stem, places in numbers.items()
        if len(set(places.values())) == len(places) >= _SHORTEST_SERIES
    }
