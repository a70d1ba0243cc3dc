"""Decides what each column of a table is for. Two plausible columns for one job are refused."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from unicodedata import normalize

from oracle_host.sequences import names as usual
from oracle_host.sequences.header import counts_up
from oracle_host.sequences.options import Layout, ReadingError
from oracle_host.sequences.symbols import is_sequence, response_in

SHORT = 8  # fewer responses than this are more often a trial's cells than a person's sequence
_MOST_SHOWN = 60
_LONG = re.compile("[^0-9].{7}|.{14}")  # a time in milliseconds has 13 digits
NAME_RESPONSES = "Name the responses with --response COLUMN or --columns FIRST:LAST"
DIVIDE_ROWS = "Tell rows apart with --participant COLUMN, --by COLUMN or --where COLUMN=VALUE"
_PEOPLE = usual.PARTICIPANT, usual.PERHAPS_PARTICIPANT
_NAME_PERSON = "Say whose each row is with --participant COLUMN"


@dataclass(frozen=True)
class Table:
    """A table's names and rows. Columns are counted from 0."""

    names: list[str]
    rows: Sequence[Sequence[str]]
    layout: Layout
    spellings: tuple[str, ...]
    numbers: Sequence[int] = ()  # of its rows in the file, once they are one sequence's

    def label(self, at: int) -> str:
        """What to type for it: its name if that is its own, or else its position."""
        is_plain = re.fullmatch(r"[^\W\d][\w. ]{0,60}", self.names[at])
        return self.names[at] if is_plain and self.names.count(self.names[at]) == 1 else str(at + 1)

    def span(self, columns: list[int]) -> str:
        return " to ".join(map(self.label, dict.fromkeys((columns[0], columns[-1]))))

    def shown(self) -> Iterable[tuple[int, str, str]]:
        """Each column with a few of its values. Of a numbered series, only the ends."""
        inner = {at for run in usual.series(self.names).values() for at in run[1:-1]}
        for at in [at for at in range(len(self.names)) if at not in inner][:_MOST_SHOWN]:
            values = [*dict.fromkeys(row[at][:24] for row in self.rows)][:4]
            yield at + 1, repr(self.names[at][:40]), ", ".join(map(repr, values))

    def find(self, given: str) -> int:
        (name,) = usual.column_names([given])
        if name.isascii() and name.isdigit():
            if 1 <= int(name) <= len(self.names):
                return int(name) - 1
        elif name and self.names.count(name) == 1:
            return self.names.index(name)
        elif name and name in self.names:
            raise ReadingError(f"several columns are called {given!r}", "Give a position")
        raise ReadingError(f"there is no column {given!r}")

    def called(self, *patterns: re.Pattern[str]) -> list[int]:
        """Empty columns aside."""
        found = (at for one in patterns for at in usual.called(one, self.names))
        return [at for at in found if any(response_in(row[at][:100]) for row in self.rows)]

    def column(self, at: int) -> list[str]:
        return [row[at] for row in self.rows]

    def varies(self, at: int) -> bool:
        return any(row[at] != self.rows[0][at] for row in self.rows)

    def _cells(self, *columns: int) -> list[str]:
        found = (row[at][:200] for row in self.rows for at in columns[:20])
        return [one for cell in found if (one := response_in(cell, self.spellings))]

    def holds_single_responses(self, *columns: int) -> bool:
        """A number such as 37 or a word such as lctrl is one response, even if it is refused."""
        cells, is_named = self._cells(*columns), self.names[columns[0]] in ("", "sequence")
        one = re.compile(".|10" if is_named else ".|-?[1-9][0-9]{0,3}")
        single = sum(bool(one.fullmatch(cell)) or cell in self.spellings for cell in cells)
        is_worded = not is_named and 2 * len({*cells}) < len(cells) and not self._are_symbols(cells)
        return is_worded or 2 * single > len(cells)

    def _are_symbols(self, cells: list[str]) -> bool:
        return 10 * sum(is_sequence(cell, self.spellings) for cell in cells) > 9 * len(cells)

    def responses(self) -> list[int]:
        """One column, or several if each holds one response of the row's sequence."""
        response, columns = self.layout.get("response"), self.layout.get("columns")
        if response and columns:
            raise ReadingError("--response and --columns each name the responses", "Give only one")
        if response or columns:
            return [self.find(response)] if response else self._between(columns or "")
        if self.names == [""]:
            return [0]
        named = self.called(usual.RESPONSE) or usual.called(usual.RESPONSE, self.names)
        named = [at for at in named if not self._is_count(at)]
        series = [run for stem, run in usual.series(self.names).items() if self._is_wide(stem, run)]
        if not named and not series:
            if any(cell.startswith("[{") for row in self.rows for cell in row):
                cure = f"If so, save them as a table with a row a trial. {NAME_RESPONSES}"
                raise ReadingError("a JSON cell seems to hold the trials", cure)
            raise ReadingError("no column is named as the responses", NAME_RESPONSES)
        others = [usual.OTHER_RESPONSE, *[usual.JUDGMENT] * ("sequence" in self.names)]
        rivals = [at for at in self.called(*others) if len({*self._cells(at)}) > 1]
        rivals = (rivals if named else self._strays(series[0])) + self._whole_sequences()
        named += {*rivals} - {*self.called(usual.NOT_THEIRS, usual.SHOWN, *_PEOPLE)}
        found = [[at] for at in sorted({*named})] + series
        if found[1:]:
            listed = " and ".join(map(self.span, found[:6]))
            raise ReadingError(f"{listed} could each hold responses", NAME_RESPONSES)
        if series and self._could_be_people(series[0]):
            problem = "could be responses, or people whose table you should transpose"
            raise ReadingError(f"{self.span(series[0])} {problem}", NAME_RESPONSES)
        return found[0]

    def _strays(self, run: list[int]) -> list[int]:
        """Columns that belong in a series but for their names, such as `Toss` before `Toss 2`."""
        symbols, stem = {*self._cells(*run)}, re.sub(r"[\W\d_]", "", self.names[run[0]])
        is_worded, first, last = not any(map(str.isdigit, symbols)), min(run), max(run)
        numbered = {at for other in usual.series(self.names).values() for at in other}
        return [
            at
            for at, name in enumerate(self.names[: last + 2])
            if first - 1 <= at and at not in numbered and set() < {*self._cells(at)} <= symbols
            if is_worded
            or first < at < last
            or (stem[1:] and stem in name)
            or (at > last and name[-1:].isdigit())
        ]

    def _is_wide(self, stem: str, run: list[int]) -> bool:
        """Unlike a series of times, payoffs, round numbers, or one value again and again."""
        rows = ([row[at] for at in run] for row in self.rows)
        is_varied = any(len({*row}) > 1 and not counts_up(row) for row in rows)
        is_other = usual.OUTCOME.fullmatch(stem) or usual.SHOWN.fullmatch(stem)
        return is_varied and not is_other and self.holds_single_responses(*run)

    def _is_count(self, column: int) -> bool:
        """`seq` may only number the rows, `presses` give a length, and `choices` the keys."""
        name, cells = self.names[column], self._cells(column)
        if name == "presses" and any(cell[1:] for cell in cells):
            return all(re.fullmatch("0|[1-9][0-9]{0,3}", cell) for cell in cells)
        if name == "choices" and len(cells) > SHORT:
            return not self.varies(column)
        return name.startswith(("seq", "number")) and len(cells) > 4 and counts_up(cells[:5])

    def _whole_sequences(self) -> list[int]:
        """The columns of symbols that are too long to be ids, ages or times."""
        columns = enumerate(map(self._cells, range(len(self.names))))
        symbols = (
            (at, sorted(cells, key=len)) for at, cells in columns if self._are_symbols(cells)
        )
        return [at for at, cells in symbols if _LONG.match(cells[len(cells) // 2])]

    def _could_be_people(self, run: list[int]) -> bool:
        stem = self.names[run[0]].strip("0123456789 ._-")
        is_bare = stem in ("v", "var") and len(self.names) - 1 <= len(run) < len(self.rows)
        is_tall = is_bare or len(run) < SHORT < len(self.rows) or self.called(usual.ORDER)
        is_people = usual.PARTICIPANT.fullmatch(stem) or usual.OTHER_PERSON.fullmatch(stem)
        return bool(is_people or stem in ("p", "s") or (is_tall and not self.called(*_PEOPLE)))

    def _between(self, given: str) -> list[int]:
        ends = [self.find(end) for end in given.split(":")] if given.count(":") == 1 else []
        if not ends or ends[0] >= ends[1]:
            raise ReadingError("--columns needs FIRST:LAST, from left to right, such as 2:13")
        between = range(ends[0], ends[1] + 1)
        for run in usual.series(self.names).values():
            if set(ends) <= set(run):  # leaves out rt1 and rt2 between key1 and key3
                whole = sorted(run + strays) if (strays := self._strays(run)) else run
                return [at for at in whole if at in between]
        return list(between)

    def participant(self, responses: list[int], is_long: bool) -> int | None:
        if given := self.layout.get("participant"):
            if self.find(given) in responses:
                raise ReadingError(f"{given!r} cannot be both participant and response")
            return self.find(given)
        sure, perhaps, others = (
            [at for at in self.called(pattern) if at not in responses]
            for pattern in (*_PEOPLE, usual.OTHER_PERSON)
        )
        others = [at for at in others if self.varies(at)]
        chosen = next(iter(sure + perhaps), None)
        names = set() if chosen is None else {*self.column(chosen)}
        # With no column for it, a row is a person, or else the whole of a long table is.
        people = len(names) or (1 if is_long else len(self.rows))
        if chosen is not None and not sure and counts_up(self.column(chosen)):
            others += [at for at in self._labels() if at not in others + perhaps + responses]
        rivals = (sure or perhaps) + (others if not sure or people in (1, len(self.rows)) else [])
        # Columns that divide the rows in the same way, such as an id and a name, are as one.
        divisions = [*map(self.column, rivals), zip(*map(self.column, rivals), strict=True)]
        if rivals and {len({*division}) for division in divisions} != {people}:
            listed = " and ".join(map(self.label, rivals))
            only = "" if rivals[1:] or listed == "code" else listed  # which may be an event's
            raise ReadingError(f"{listed} could name the person", _NAME_PERSON, participant=only)
        if len({normalize("NFKC", name).casefold().strip(".*") for name in names}) < len(names):
            problem = "some participants' names differ only in case or form, so may be one person's"
            raise ReadingError(problem, f"Spell them alike if so. {_NAME_PERSON}")
        return chosen

    def _labels(self) -> list[int]:
        """Columns in which a few words recur, unless they are named as groups or responses."""
        known = self.called(usual.GROUP, usual.BLOCK, usual.KIND, usual.OUTCOME)
        known += [at for run in usual.series(self.names).values() for at in run]
        found = {at: self.column(at) for at in range(len(self.names)) if at not in known}
        worded = (at for at, cells in found.items() if all(one[:1].isalpha() for one in cells))
        return [at for at in worded if 1 < len({*found[at]}) < len(self.rows)]

    def where(self) -> Callable[[tuple[int, list[str]]], bool]:
        """A test of a numbered row. Several values for one column each pass, and * is any text."""
        wanted: dict[tuple[int, bool], list[str]] = defaultdict(list)
        for condition in self.layout.get("where") or ():
            name, equals, value = condition.partition("=")
            if not equals:
                raise ReadingError(f"{condition!r} has no = sign", "Write --where COLUMN=VALUE")
            pattern = response_in(value).replace("[", "[[]").replace("?", "[?]")
            wanted[self.find(name.removesuffix("!")), not name.endswith("!")].append(pattern)
        return lambda row: all(
            any(fnmatchcase(response_in(row[1][at]), one) for one in patterns) == is_kept
            for (at, is_kept), patterns in wanted.items()
        )

    def chosen(self) -> set[int]:
        """The columns whose values the user has already chosen among, or divided by."""
        given = [*(self.layout.get("where") or ()), *(self.layout.get("by") or ())]
        return {self.find(one.partition("=")[0]) for one in given if "!=" not in one}
