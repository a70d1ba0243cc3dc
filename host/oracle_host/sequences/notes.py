"""What there is to tell the user about how files were read."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from oracle_host.sequences.alphabets import PRESSES
from oracle_host.sequences.rows import Row

_MOST_LISTED = 5


@dataclass
class Notes:
    person: str = ""  # whose the current file is, if no column says
    is_one_person: bool = False  # it is one of several files, a file a person
    layouts: dict[str, None] = field(default_factory=dict)
    warnings: dict[str, None] = field(default_factory=dict)
    skipped: int = 0
    first_skipped: list[str] = field(default_factory=list)

    def read_as(self, layout: str) -> None:
        self.layouts[layout] = None

    def warn(self, warning: str) -> None:
        self.warnings[warning] = None

    def skip(self, row: int) -> None:
        self.skipped += 1
        if self.skipped <= _MOST_LISTED:
            self.first_skipped.append(f"row {row}" + self.is_one_person * f" of {self.person}")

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
        how = "; ".join([*self.layouts][:_MOST_LISTED])
        lines = [f"Read {source}: {', '.join(counts)}, alphabet {symbols}. Layout: {how}."]
        if self.skipped:
            listed = ", ".join(self.first_skipped + ["..."] * (self.skipped > _MOST_LISTED))
            lines.append(
                f"Skipped {_counted(self.skipped, 'row', 'rows')} with no response: {listed}."
            )
        return (*lines, *self.warnings)


def _counted(count: int, one: str, several: str) -> str:
    return f"{count:,} {one if count == 1 else several}"
