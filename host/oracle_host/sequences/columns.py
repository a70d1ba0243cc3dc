"""Decides what each column of a table is for, or says which options would decide it."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from oracle_host.sequences import names as usual
from oracle_host.sequences.alphabets import WORDS, Alphabet
from oracle_host.sequences.options import Layout
from oracle_host.sequences.rows import is_sequence, response_in

_COUNT = re.compile("0|[1-9][0-9]{0,3}")
_SMALL_NUMBER = re.compile("-?[1-9][0-9]{0,2}")
_MOST_LISTED = 30
_LONGEST_TIMESTAMP = 13  # digits, in milliseconds


class LayoutError(Exception):
    """The columns do not settle how to read a file."""


def is_one_response(response: str, alphabet: Alphabet | None) -> bool:
    spellings = alphabet.spellings if alphabet else ()
    return len(response) == 1 or response in WORDS or response in spellings


@dataclass(frozen=True)
class Columns:
    """A table's names and first rows. Columns are counted from 0."""

    names: list[str]
    sample: list[list[str]]
    layout: Layout
    alphabet: Alphabet | None

    @property
    def is_export(self) -> bool:
        """The games.csv of oracle export."""
        return {"table", "game"} <= set(self.names)

    def label(self, column: int) -> str:
        """What to type for it: its name if that is its own, or else its position."""
        name = self.names[column]
        is_own = name.isprintable() and self.names.count(name) == 1
        return shlex.quote(name) if is_own and name and not name.isdigit() else str(column + 1)

    def unsettled(self, problem: str, options: Sequence[str] = ()) -> LayoutError:
        listed, start = [], 1
        for name, alike in groupby(self.names):
            stop = start + len(list(alike))
            places = f"{start}-{stop - 1}" if stop - start > 1 else str(start)
            listed.append(f"{places} {name[:40]!r}" if name else f"{places} (no name)")
            start = stop
        if len(listed) > _MOST_LISTED:
            listed[_MOST_LISTED - 3 : -3] = ["..."]
        cure = f" Add {' or '.join(options[:6])}." if options else ""
        return LayoutError(f"{problem}. Its columns are {', '.join(listed)}.{cure}")

    def find(self, given: str) -> int:
        (name,) = usual.column_names([given])
        if name.isascii() and name.isdigit():
            if 1 <= int(name) <= len(self.names):
                return int(name) - 1
        elif name and self.names.count(name) == 1:
            return self.names.index(name)
        elif name and name in self.names:
            raise self.unsettled(f"several columns are called {given!r}, so give a position")
        raise self.unsettled(f"there is no column {given!r}")

    def participant(self, responses: Sequence[int]) -> int | None:
        if given := self.layout.get("participant"):
            return self.find(given)
        if "participant" in self.names:
            return self.names.index("participant")
        sure, perhaps = (
            [at for at in usual.columns_called(names, self.names) if at not in responses]
            for names in (usual.PARTICIPANT, usual.PERHAPS_PARTICIPANT)
        )
        found = sure or ([] if self.is_export else perhaps)
        # Columns that divide the rows in the same way, such as an id and a name, are as one.
        people = {len({row[at] for row in self.sample}) for at in found}
        people.add(len({tuple(row[at] for at in found) for row in self.sample}))
        if len(people) > 1:
            options = [f"--participant {self.label(at)}" for at in found]
            raise self.unsettled("several columns could name the participant", options)
        return next(iter(found), None)

    def responses(self) -> list[int]:
        """One column, or several if each holds one response of the row's sequence."""
        response, columns = self.layout.get("response"), self.layout.get("columns")
        if response and columns:
            raise LayoutError("--response and --columns each name the responses. Give only one.")
        if response:
            return [self.find(response)]
        if columns:
            return self._between(columns)
        named = usual.columns_called(usual.RESPONSE, self.names)
        for name in ("sequence", "presses"):
            if name in self.names:
                return [self._sequence_column(name, named)]
        found = [[at] for at in named] + self._series()
        if len(found) != 1:
            problem = "several columns could hold" if found else "no column is named as"
            raise self.unsettled(f"{problem} the responses", self._options())
        if named:
            self._check_for_counts(named[0])
        return found[0]

    def is_long(self, column: int) -> bool:
        """Whether the column holds one response a row, rather than a whole sequence."""
        cells = self._filled(column)
        single = sum(is_one_response(cell, self.alphabet) for cell in cells)
        if not usual.is_called(usual.SEQUENCE, self.names[column]):
            is_worded = not self._holds_symbols(column) and 2 * len(set(cells)) < len(cells)
            single += is_worded * len(cells)  # such as lctrl and rctrl
            # Numbers such as 37 are responses to refuse, and never sequences of two digits.
            single += sum(len(cell) > 1 and bool(_SMALL_NUMBER.fullmatch(cell)) for cell in cells)
        elif any(any(row[len(self.names) :]) for row in self.sample):
            return False  # unquoted sequences have spilled over the next cells
        needed = len(cells) / 2 if len(cells) > 2 else len(cells)
        return single >= needed > 0 and not self.is_export

    def _filled(self, column: int) -> list[str]:
        cells = (response_in(row[column][:200], self.alphabet) for row in self.sample)
        return [cell for cell in cells if cell]

    def _holds_symbols(self, column: int) -> bool:
        cells = self._filled(column)
        return 2 * sum(is_sequence(cell, self.alphabet) for cell in cells) > len(cells)

    def _holds_single_responses(self, columns: Sequence[int]) -> bool:
        cells = [cell for column in columns[:20] for cell in self._filled(column)]
        single = sum(cell == "10" or is_one_response(cell, self.alphabet) for cell in cells)
        return 2 * single > len(cells)

    def _holds_counts(self, column: int) -> bool:
        cells = self._filled(column)
        return bool(cells) and all(map(_COUNT.fullmatch, cells))

    def _sequence_column(self, name: str, rivals: Sequence[int]) -> int:
        at = self.names.index(name)
        if self.names.count(name) > 1:
            raise LayoutError(f"two columns are called {name}. Rename one.")
        if self._holds_counts(at):
            is_count = name == "presses" and not set(self._filled(at)) <= {"0", "1"}
            lettered = (
                self._holds_symbols(other) and not self._filled(other)[0][0].isdigit()
                for other in range(len(self.names))
                if self.names[other] != "participant"
            )
            if is_count or rivals or self._series() or any(lettered):
                problem = f"the column {name} seems to hold numbers, such as counts, not symbols"
                raise self.unsettled(problem, self._options() or [f"--response {name}"])
        return at

    def _check_for_counts(self, column: int) -> None:
        """A column called responses may only count them, and one called seq only number them."""
        cells = self._filled(column)
        others = [at for at in range(len(self.names)) if at != column and self._holds_symbols(at)]
        firsts = [self._filled(at)[0] for at in others if not self._holds_single_responses([at])]
        is_total = not self._holds_single_responses([column]) and any(
            len(cell) > _LONGEST_TIMESTAMP or not cell[0].isdigit() for cell in firsts
        )
        is_counter = cells[:5] in (list("01234"), list("12345")) and all(
            b in (cells[0], str(int(a) + 1)) for a, b in pairwise(filter(str.isdecimal, cells))
        )
        if self._holds_counts(column) and (is_total or (is_counter and others)):
            label = self.label(column)
            options = dict.fromkeys([*self._options(), f"--response {label}"])
            problem = f"the column {label} seems to count the responses, not to hold them"
            raise self.unsettled(problem, [*options])

    def _between(self, given: str) -> list[int]:
        ends = [self.find(end) for end in given.split(":")] if given.count(":") == 1 else []
        if not ends or ends[0] >= ends[1]:
            raise LayoutError("--columns needs FIRST:LAST, from left to right, such as 2:13.")
        between = range(ends[0], ends[1] + 1)
        for series in usual.numbered_series(self.names).values():
            if set(ends) <= set(series):  # leaves out rt1 and rt2 between key1 and key3
                return [at for at in series if at in between]
        return list(between)

    def _series(self) -> list[list[int]]:
        found = {
            stem: series
            for stem, series in usual.numbered_series(self.names).items()
            if self._holds_single_responses(series)
        }
        is_by_trial = usual.columns_called(usual.ORDER, self.names)
        for stem, series in found.items():
            is_people = stem.strip(" ._-") in ("p", "s") or usual.is_called(usual.PARTICIPANT, stem)
            is_only = not usual.columns_called(usual.RESPONSE, self.names)
            if (is_people or is_by_trial) and is_only and not self._has_sequence_column():
                raise self.unsettled(
                    "each numbered column could be a person or a response. If they are people, "
                    "transpose the table; if they are responses, say so",
                    [self._columns_option(series)],
                )
        return list(found.values())

    def _changes(self, column: int) -> int:
        return sum(a != b for a, b in pairwise(self._filled(column)))

    def _has_sequence_column(self) -> bool:
        return bool(usual.columns_called(usual.SEQUENCE, self.names))

    def _columns_option(self, columns: Sequence[int]) -> str:
        return f"--columns {min(columns) + 1}:{max(columns) + 1}"

    def _options(self) -> list[str]:
        """The options that would read something: runs of responses, then single columns."""
        places = [at for at in range(len(self.names)) if self._filled(at)]
        single = {at for at in places if self._holds_single_responses([at])}
        runs = [list(run) for is_single, run in groupby(places, single.__contains__) if is_single]
        is_by_trial = usual.columns_called(usual.ORDER, self.names)
        runs = self._series() or [run for run in runs if len(run) > 4 and not is_by_trial]
        alone = [
            at
            for at in places
            if not any(at in run for run in runs)
            and not usual.is_called(usual.PARTICIPANT, self.names[at])
            and self.names[at] not in ("id", "rowname")
            and not usual.is_called(usual.ORDER, self.names[at])
            and (at in single or (self._holds_symbols(at) and not self._holds_counts(at)))
        ]
        # Responses change from row to row, which a group or a condition does not.
        alone = [at for at in alone if 10 * self._changes(at) >= len(self._filled(at)) - 2]
        options = [*map(self._columns_option, runs)]
        options += [f"--response {self.label(at)}" for at in alone]
        return options or ["--response COLUMN", "--columns FIRST:LAST"]
