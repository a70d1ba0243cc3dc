"""What there is to tell the user about how files were read."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from oracle_host.sequences.alphabets import PRESSES
from oracle_host.sequences.symbols import Row

_MOST_LISTED = 5


@dataclass
class Notes:
    is_one_person: bool  # there are several files, and each is a person
    person: str = ""  # whose the current file is, if no column says
    has_games: bool = False  # a table's own, whose players stay anonymous
    long_numbers: set[str] = field(default_factory=set)  # cells that a workbook holds as numbers
    layouts: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)  # a row, and whose file it is in

    def lines(self, source: str, rows: Sequence[Row]) -> tuple[str, ...]:
        people = len({row.participant or row.number for row in rows})
        alphabet = rows[0].alphabet
        symbols = alphabet.name
        if alphabet == PRESSES and alphabet.spellings:
            symbols += " ({} is Left, {} is Right)".format(*alphabet.spellings)
        counts = (
            _counted(people, "person", "people"),
            _counted(len(rows), "sequence", "sequences"),
            _counted(sum(len(row.symbols) for row in rows), "response", "responses"),
        )
        how = "; ".join([*dict.fromkeys(self.layouts)][:_MOST_LISTED])
        lines = [f"Read {source}: {', '.join(counts)}, alphabet {symbols}. Layout: {how}."]
        if self.skipped:
            first = self.skipped[:_MOST_LISTED]
            places = [f"row {row}" + self.is_one_person * f" of {whose}" for row, whose in first]
            listed = ", ".join(places) + ", ..." * (first != self.skipped)
            count = _counted(len(self.skipped), "row", "rows")
            lines.append(f"Skipped {count} with no response: {listed}.")
        return (*lines, *dict.fromkeys(self.remarks))


def _counted(count: int, one: str, several: str) -> str:
    return f"{count:,} {one if count == 1 else several}"
