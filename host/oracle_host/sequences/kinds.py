"""Refuses rows of several kinds, such as choices among instructions, or of several people."""

from collections import Counter
from itertools import chain, groupby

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
    blocks = table.called(usual.BLOCK)
    kinds = {*table.called(usual.KIND)} - {*orders, *blocks}
    patterned = orders + table.called(usual.NOT_THEIRS)
    # jsPsych's trial_index counts every screen, so it does not show that each row is a trial.
    counts = {at for at in orders if table.names[at] != "trial_index"}
    is_numbered = not counts.isdisjoint(table.called(usual.ORDER))
    harmless = {response, *table.called(usual.OUTCOME, usual.TIME), *table.chosen()}
    for at in sorted({*range(len(table.names))} - harmless, key=lambda at: (at not in kinds, at)):
        if not any(one.varies(at) for one in sequences) or _renames(table, at, response):
            continue
        column = [one.column(at) for one in sequences]
        is_worded = _is_worded(column, "0" if counts and at not in orders else "")
        is_worded &= not table.names[at].startswith(("condition", "session"))
        may_step = not is_worded and (at in blocks or (orders and is_whose_known))  # as days do
        if (
            at in kinds
            or _has_asides(table, at)
            or (is_worded and (not is_numbered or at in orders + blocks))
            or (at not in patterned and (_alternates(column) or (_steps(column) and not may_step)))
        ):
            raise _mixed(table, at, response)


def _is_worded(column: list[list[str]], blank: str) -> bool:
    """Whether its words change, unless each row has its own, or most have none, as with remarks."""
    cells = Counter(chain(*column))
    # `Round 1` and `Round 2` are alike, as are all numbers, flags and presses.
    words = {cell: response_in(NUMBER.sub("0", cell[:200])) for cell in cells}
    words = {cell: "0" if usual.PLAIN.fullmatch(one) else one for cell, one in words.items()}
    is_remark = 2 * max(cells[""], len({*words.values()})) > cells.total() > SHORT
    return not is_remark and any(len({words[c] or blank for c in one}) > 1 for one in column)


def _alternates(column: list[list[str]]) -> bool:
    """Through two or three values, but for a few rows at each end."""
    middles = [cells[3:-3] for cells in column if len({*cells[3:-3]}) > 1]
    is_long = sum(map(len, middles)) > SHORT and 2 * len(middles) > len(column)
    return is_long and any(all(one[step:] == one[:-step] for one in middles) for step in (2, 3))


def _steps(column: list[list[str]]) -> bool:
    """Seldom changes, and never changes back."""
    runs = sum(len([*groupby(cells)]) for cells in column)
    return runs == sum(len({*cells}) for cells in column) < sum(map(len, column)) / 3


def _has_asides(table: Table, at: int) -> bool:
    aside = usual.PRACTICE if table.names[at] == "condition" else usual.ASIDE  # may be `feedback`
    return len({bool(aside.search(value)) for value in {*table.column(at)}}) > 1


def _renames(table: Table, at: int, response: int) -> bool:
    pairs = {(row[at], row[response]) for row in table.rows}
    return len(pairs) == len({*table.column(at)}) == len({*table.column(response)})


def _mixed(table: Table, column: int, response: int) -> ReadingError:
    """Suggests a value only if its rows are many and varied, and all others are plainly asides."""
    values, name = Counter(table.column(column)), table.label(column)
    words_first = sorted(values, key=lambda value: (bool(NUMBER.fullmatch(value)), -values[value]))
    listed = ", ".join(repr(value[:24]) for value in words_first[:5])
    tasks = [value for value in values if not usual.ASIDE.search(value)]
    answers = [row[response] for row in table.rows if [row[column]] == tasks]
    is_clear = len({*answers}) > 1 and 3 * len(answers) > max(values.values())
    is_clear = is_clear and name != "condition" and tasks[0].isprintable()
    return ReadingError(
        f"{name} ({listed}) shows rows of several kinds, or of several people",
        f"{DIVIDE_ROWS}. If they all belong together, that VALUE is *",
        where=f"{name}={tasks[0]}" if is_clear else "",
    )
