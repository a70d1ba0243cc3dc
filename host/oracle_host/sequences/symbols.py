"""How the text of one sequence becomes symbols."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from oracle_host.sequences.alphabets import DIGITS, PAIRS, PRESSES, WORDS, Alphabet
from oracle_host.sequences.options import ReadingError

# Spacing, and the quotes with which spreadsheets protect text.
_FILLER = [*filter(str.isspace, map(chr, range(0x3001))), *",;\"'\u200b\ufeff"]
_FILLER_AS_SPACE = str.maketrans(dict.fromkeys(_FILLER, " "))
MISSING = {"NA", "N/A", "#N/A", "<NA>", "NAN", "NONE", "NULL", ".", "-"}
_WHOLE_FLOAT = re.compile(r"(?<![\d.])(\d+)(\.0+|(\.0+)?E\+0+)(?![\dE])")  # as MATLAB writes
_FLOAT_TEN = re.compile(r"\b1\.0+E\+0+1\b")
_DAMAGED = re.compile(r"\d([.,]\d+)?[eE][+-]?\d+|[1-9]\d{10,13}[1-9]0{25,}")  # only 15 digits last
_WIDEST_GROUP = 10  # of digits that are grouped only to be easier to read


@dataclass(frozen=True, slots=True)
class Row:
    """One sequence."""

    number: int  # its first row, as a spreadsheet or an editor counts them
    participant: str | None
    symbols: bytes  # each from 0 to the alphabet's size - 1
    columns: dict[str, str] = field(default_factory=dict)
    alphabet: Alphabet = field(default=PRESSES, compare=False)

    @property
    def sequence(self) -> str:
        return self.alphabet.write(self.symbols)


@dataclass(frozen=True, slots=True)
class Entry:
    """A sequence that is still spelled as its file spells it, in capitals."""

    number: int
    spelled: Sequence[str]
    columns: dict[str, str] = field(default_factory=dict)
    response_rows: Sequence[int] = ()  # if each response had its own row
    file: str = "The sequences"


def groups_of(text: str) -> list[str]:
    """Without a formula's =, or the brackets of a list from Python or R."""
    bare = text.removeprefix("=").strip("\"'")
    if bare.startswith(("[", "(", "c(")) and bare.endswith(("]", ")")):
        bare = bare.removeprefix("c")[1:-1]
    bare = bare.translate(_FILLER_AS_SPACE).upper()
    if "." in bare or "+" in bare:
        bare = _WHOLE_FLOAT.sub(r"\1", _FLOAT_TEN.sub("10", bare))
    return bare.split()


@lru_cache(10_000)
def response_in(cell: str, spellings: tuple[str, ...] = ()) -> str:
    """A cell's one response, such as 1 for `1.0` or F for `['f']`. Empty if it is missing."""
    response = " ".join(groups_of(re.sub(r"^(\d+),0+$", r"\1", cell)))
    if spellings:
        return "" if response in MISSING and response not in spellings else response
    return "" if response in MISSING else WORDS.get(response, response)


def spelled_in(text: str, spellings: tuple[str, ...] = ()) -> Sequence[str]:
    groups = groups_of(text)
    if not spellings and groups and groups[0] in WORDS:
        return [WORDS.get(group, group) for group in groups]
    return groups if any(len(spelling) > 1 for spelling in spellings) else "".join(groups)


@lru_cache(10_000)
def is_sequence(text: str, spellings: tuple[str, ...], share: float = 1) -> bool:
    """Whether this share of it is symbols of one kind, as a title or a column's name is not."""
    found = spelled_in(text[:200], spellings)
    most = max(sum(map(found.count, kind)) for kind in (*PAIRS, DIGITS.symbols, spellings))
    return most >= share * len(found) > 0


def whole_sequence(
    number: int,
    text: str,
    spellings: tuple[str, ...],
    is_cipher: bool = False,
    is_number: bool = False,
) -> Sequence[str]:
    """A cell's or a line's symbols, unless it holds numbers that would only pass for symbols."""
    if is_number or _DAMAGED.fullmatch(text.strip("\"' ,;")):
        problem = f"row {number}: a spreadsheet turned the sequence into the number {text[:24]}"
        raise ReadingError(problem, "To avoid losing digits, import it again as Text")
    found, groups = spelled_in(text, spellings), groups_of(text)
    if gap := next((one for one in groups if one[1:] and one in MISSING - {*spellings}), None):
        raise ReadingError(f"row {number}: {gap} stands inside a sequence", f"Delete each {gap}")
    if len(groups) < 2 or not isinstance(found, str) or not found.isdigit():
        return found
    if {*groups} <= {*DIGITS.symbols, "10"}:
        return groups
    *sizes, last = map(len, groups)
    is_even = max(sizes) - min(sizes) <= (min(sizes) > 2) and last <= max(sizes)
    if is_cipher or (is_even and (len(groups) > 2 or sizes[0] <= max(_WIDEST_GROUP, 2 * last))):
        return found
    odd = min((one for one in groups if one[1:]), key=len)[:24]
    raise ReadingError(
        f"row {number}: holds the number {odd}, which is not one symbol",
        "Delete it if it marks a missing response. If it has a column of its own, add a header",
    )


def to_rows(entries: Sequence[Entry], given: Alphabet | None) -> Iterator[Row]:
    """Without an alphabet, two buttons are presses and anything else is digits."""
    used = set().union(*(entry.spelled for entry in entries))
    numeric = sum(entry.spelled[0][0].isdigit() for entry in entries)
    is_digits = 2 * numeric > len(entries) and not used.isdisjoint("23456789")
    alphabet = given or (DIGITS if is_digits else PRESSES)
    # A row of nothing but F is Left in a file of F and J, and Right in a file of D and F.
    pairs = PAIRS[::-1] if "J" in used else PAIRS
    for entry in entries:
        spellings: Sequence[str] = alphabet.spellings or alphabet.symbols
        if alphabet == PRESSES and not alphabet.spellings:
            spellings = max(pairs, key=lambda pair: sum(map(entry.spelled.count, pair)))
        values = {spelling: value for value, spelling in enumerate(spellings)}
        try:
            symbols = bytes(map(values.__getitem__, entry.spelled))
        except KeyError as error:
            stray = error.args[0]
            at = entry.spelled.index(stray)
            number = entry.response_rows[at] if entry.response_rows else entry.number
            place = "the response" if entry.response_rows else f"symbol {at + 1}"
            wanted = " or ".join(spellings) if alphabet == PRESSES else f"in {alphabet.name}"
            counts = Counter(symbol for one in entries for symbol in one.spelled)
            raise ReadingError(
                f"{entry.file}, row {number}: {place} is {stray[:24]!r}, which is not {wanted}",
                "If it marks a missing response, replace it with NA. Otherwise correct it, or "
                "list what was allowed with --alphabet SYMBOLS",
                alphabet=likely_alphabet(counts, is_for_buttons=given is not None),
            ) from None
        columns = dict(entry.columns)
        yield Row(entry.number, columns.pop("participant", "") or None, symbols, columns, alphabet)


def likely_alphabet(counts: Counter[str], is_for_buttons: bool = False) -> str:
    """One to suggest, unless a symbol is so rare that it could be a slip, an id or a code."""
    if 4 * min(counts.values()) * len(counts) <= counts.total() or counts.total() <= 5:
        return ""
    if len(counts) == 2:
        return ",".join(sorted(counts)).lower()
    low = int("0" not in counts)
    is_range = counts.keys() == {str(low + at) for at in range(len(counts))}
    is_task = len(counts) in (9, 10) and not is_for_buttons  # unlike ratings, or a code
    return f"{low}-{low + len(counts) - 1}" if is_range and is_task else ""
