"""Refuses rows of several kinds, such as choices among instructions, or of several people."""

import re
from collections import Counter
from functools import lru_cache
from itertools import groupby

from oracle_host.sequences import names as usual
from oracle_host.sequences.columns import DIVIDE_ROWS, SHORT, Table
from oracle_host.sequences.options import ReadingError
from oracle_host.sequences.order import NUMBER
from oracle_host.sequences.symbols import response_in


def check_named_kinds(table: Table, response: int, is_uneven: bool = False) -> None:
    """Practice and previews, even where they would pass for whole sequences or people."""
    named = table.called(usual.KIND, usual.BLOCK, usual.STATUS)
    for at in sorted(named, key=lambda at: "trial" in table.names[at]):  # a study's own tag first
        if at not in table.chosen() and (_has_asides(table, at) or is_uneven & table.varies(at)):
            raise _mixed(table, at, response)


def check_kinds(
    table: Table, sequences: list[Table], response: int, orders: list[int], is_whose_known: bool
) -> None:
    """A column that changes within a sequence must be one that a single task would change."""
    check_named_kinds(table, response)
    blocks, kinds = table.called(usual.BLOCK), table.called(usual.KIND)
    results, theirs = table.called(usual.OUTCOME, usual.TIME), table.called(usual.NOT_THEIRS)
    # jsPsych's trial_index counts every screen, so it does not show that each row is a trial.
    is_numbered = any(
        at in orders and table.names[at] != "trial_index" for at in table.called(usual.ORDER)
    )
    others = {*range(len(table.names))} - {response, *results, *table.chosen()}
    for at in sorted(others, key=lambda at: (at not in kinds, at)):
        if not any(one.varies(at) for one in sequences) or _renames(table, at, response):
            continue
        cells = [one.column(at) for one in sequences]
        words = [[*map(_words, one)] for one in cells]
        shapes = Counter(word for one in words for word in one)
        is_worded = any(len({*one}) > 1 for one in words) and len(shapes) <= shapes.total() / 2
        if at in orders:
            is_mixed = is_worded
        elif at in blocks:
            is_mixed = _alternates(cells)
        else:
            is_scripted = _alternates(cells) or _alternates(words)
            is_scripted |= _steps([[word or "0" for word in one] for one in words])
            is_scripted |= _steps(cells) and not (orders and is_whose_known)  # unlike a day
            is_remark = 2 * shapes[""] > shapes.total() and not _steps(words)
            is_mixed = at in kinds or (is_scripted and at not in theirs)
            is_mixed |= is_worded and not (is_numbered or is_remark)
        if is_mixed or _has_asides(table, at):
            raise _mixed(table, at, response)


@lru_cache(10_000)
def _words(cell: str) -> str:
    """So that `Round 1` and `Round 2` are alike, as are all numbers, flags and presses."""
    words = response_in(NUMBER.sub("0", cell[:200]))
    return "0" if words and re.fullmatch(usual.PLAIN, words) else words


def _alternates(column: list[list[str]]) -> bool:
    """Through two or three values, but for a few rows at each end."""
    middles = [cells[3:-3] for cells in column if len({*cells[3:-3]}) > 1]
    is_long = sum(map(len, middles)) > SHORT and 2 * len(middles) > len(column)
    return is_long and any(all(one[step:] == one[:-step] for one in middles) for step in (2, 3))


def _steps(column: list[list[str]]) -> bool:
    """Seldom changes, and never changes back."""
    runs = sum(len([*groupby(cells)]) for cells in column)
    return len(column) < runs == sum(len({*cells}) for cells in column) < sum(map(len, column)) / 3


def _has_asides(table: Table, at: int) -> bool:
    return len({bool(usual.ASIDE.search(value)) for value in {*table.column(at)}}) > 1


def _renames(table: Table, at: int, response: int) -> bool:
    pairs = {(row[at], row[response]) for row in table.rows}
    return len(pairs) == len({*table.column(at)}) == len({*table.column(response)})


def _mixed(table: Table, column: int, response: int) -> ReadingError:
    """Suggests a value only if its rows are many and varied, and all others are plainly asides."""
    values, name = Counter(table.column(column)), table.label(column)
    listed = ", ".join(repr(value[:24]) for value, _ in values.most_common(5))
    tasks = [value for value in values if not usual.ASIDE.search(value)]
    answers = [row[response] for row in table.rows if [row[column]] == tasks]
    is_clear = len({*answers}) > 1 and 3 * len(answers) > max(values.values())
    is_clear = is_clear and name != "condition" and tasks[0].isprintable()
    return ReadingError(
        f"{name} ({listed}) shows rows of several kinds, or of several people",
        f"{DIVIDE_ROWS}. If they all belong together, that VALUE is *",
        where=f"{name}={tasks[0]}" if is_clear else "",
    )
