"""Signs, in the rows that came out, that a file was read the wrong way."""

from collections.abc import Sequence
from math import comb

from oracle_host.errors import BadInputError
from oracle_host.sequences.alphabets import DIGITS
from oracle_host.sequences.notes import Notes
from oracle_host.sequences.rows import Row

_UNLIKELY = 0.001  # that random digits would leave so many unused
_ENOUGH_FOR_ZERO = 50  # a generator avoids zero for so many digits about one time in 200
_MANY, _SHORT = 10, 8  # so many sequences, each so short, are usually a table read the wrong way


def check_digits(rows: Sequence[Row], name: str, notes: Notes) -> None:
    """Two buttons or a die, taken for ten digits, would look extremely human."""
    if rows[0].alphabet != DIGITS:
        return
    symbols = b"".join(row.symbols for row in rows)
    used = [digit for digit in range(DIGITS.size) if digit in symbols]
    chance = comb(DIGITS.size, len(used)) * (len(used) / DIGITS.size) ** len(symbols)
    if set(used) <= {1, 2}:
        advice = (
            "holds only 1 and 2. Add --alphabet 1,2 if they are two buttons, or --alphabet 0-9."
        )
        if len(rows) > 1:
            raise BadInputError(f"{name} {advice}")
        notes.warn(f"Warning: {name} {advice}")
    elif chance < _UNLIKELY or (len(symbols) >= _ENOUGH_FOR_ZERO and not {0, 9} <= set(used)):
        is_range = len(used) == used[-1] - used[0] + 1 > 1
        example = f"{used[0]}-{used[-1]}" if is_range else "SYMBOLS"
        notes.warn(
            f"Warning: the only digits are {', '.join(map(str, used))}. If fewer than ten were "
            f"allowed, add --alphabet {example}. If one marks a missing response, write NA."
        )


def check_people(rows: Sequence[Row], notes: Notes) -> None:
    short = sum(len(row.symbols) < _SHORT for row in rows)
    if 2 * short > len(rows) >= _MANY:
        notes.warn(
            f"Warning: most sequences have under {_SHORT} responses. If a row is one trial, name "
            "its response with --response; if a column is one person, transpose the table."
        )
    spellings: dict[str, str] = {}
    for name in filter(None, (row.participant for row in rows)):
        if (other := spellings.setdefault(name.casefold(), name)) != name:
            notes.warn(f"Warning: {other!r} and {name!r} were read as two people.")
            return
