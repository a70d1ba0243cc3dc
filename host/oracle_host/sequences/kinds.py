"""Refuses rows of several kinds, such as choices among instructions, or of several people."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby, pairwise

from oracle_host.sequences import names as usual
from oracle_host.sequences.columns import DIVIDE_ROWS, SHORT, Table
from oracle_host.sequences.options import ReadingError
from oracle_host.sequences.order import NUMBER, position
from oracle_host.sequences.symbols import response_in

_FLAGS = ("", "0", "1", "TRUE", "FALSE")
_MOST_KINDS = 3  # a column that cycles through more numbers than this is counting


def check_asides(table: Table, response: int) -> None:
    """Practice and previews, even where they would pass for whole sequences or people."""
    named = table.called(usual.KIND, usual.BLOCK, usual.STATUS)
    for at in sorted(named, key=lambda at: "trial" in table.names[at]):  # a study's own tag first
        if at not in table.chosen() and _has_asides(table, at):
            raise _mixed(table, at, response)


def check_kinds(
    table: Table, sequences: list[Table], response: int, orders: list[int], is_whose_known: bool
) -> None:
    """A column tells kinds apart by its name, by its words, or by following a program's script."""
    blocks, kinds = table.called(usual.BLOCK), table.called(usual.KIND)
    harmless = orders + blocks + table.called(usual.OUTCOME, usual.NOT_THEIRS, usual.TIME)
    counts_trials = any(table.names[at] != "trial_index" for at in orders)  # that counts screens
    others = {*range(len(table.names))} - {response, *table.chosen()}
    for at in sorted(others, key=lambda at: (at not in kinds, at)):
        if not any(one.varies(at) for one in sequences) or _renames(table, at, response):
            continue
        column = [one.column(at) for one in sequences]
        # A count that stays level, such as a day, unless it could be numbering people.
        is_level = orders and is_whose_known and not any(map(_returns, column))
        is_count = all(map(position, {*table.column(at)})) and (is_level or _cycles(column))
        views = [_as_filled] * (not counts_trials or at in orders)
        views += [_as_worded, *[response_in] * (not is_count)] * (at not in harmless)
        if (
            (at in kinds and at not in orders + blocks)
            or _has_asides(table, at)
            or any(_is_scripted(column, view) for view in views)
        ):
            raise _mixed(table, at, response)


def _has_asides(table: Table, at: int) -> bool:
    return len({bool(usual.ASIDE.search(value)) for value in {*table.column(at)}}) > 1


def _renames(table: Table, at: int, response: int) -> bool:
    pairs = {(row[at], row[response]) for row in table.rows}
    return len(pairs) == len({*table.column(at)}) == len({*table.column(response)})


def _returns(cells: list[str]) -> bool:
    return len([*groupby(cells)]) > len({*cells})


def _cycles(column: list[list[str]]) -> bool:
    return any(len({*cells}) > _MOST_KINDS and _returns(cells) for cells in column)


def _as_filled(cell: str) -> str:
    return "1" if response_in(cell[:100]) else "0"


def _as_worded(cell: str) -> str:
    """So that `Round 1` and `Round 2` are alike."""
    return response_in(NUMBER.sub("0", cell[:200])) or "0"


def _is_scripted(column: list[list[str]], view: Callable[[str], str]) -> bool:
    """Whether a cell nearly always foretells the next, other than in a flag seldom raised."""
    seen = {cell: view(cell) for cell in set().union(*column)}
    if len({*seen.values()}) == 1:
        return False
    column = [[seen[cell] for cell in cells] for cells in column]
    steps = Counter(step for cells in column for step in pairwise(cells))
    likeliest = {before: count for (before, _), count in reversed(steps.most_common())}
    surprises = steps.total() - sum(likeliest.values())
    values = sum(len({*cells}) for cells in column)
    ((usually, _), stays) = steps.most_common(1)[0]
    is_interrupted = any([one for one, _ in groupby(cells)].count(usually) > 1 for cells in column)
    is_seldom = usually in _FLAGS and is_interrupted and 2 * stays > steps.total() + len(column)
    is_regular = max(SHORT * surprises, 3 * values) <= steps.total()
    return values > len(column) and is_regular and not is_seldom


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
