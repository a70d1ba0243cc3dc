"""How the text of one sequence becomes symbols."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from oracle_host.sequences.alphabets import DIGITS, PAIRS, PRESSES, WORDS, Alphabet
from oracle_host.sequences.alphabets import parse_alphabet as parse_alphabet  # released here

# Spacing, and the quotes with which spreadsheets protect text.
_FILLER = [*filter(str.isspace, map(chr, range(0x3001))), *",;\"'\u200b\ufeff"]
_WITHOUT_FILLER, _FILLER_AS_SPACE = (
    str.maketrans(dict.fromkeys(_FILLER, to)) for to in (None, " ")
)
_MISSING = {"", "NA", "N/A", "#N/A", "<NA>", "NAN", "NONE", "NULL", ".", "-"}
_WHOLE_FLOAT = re.compile(r"(\d+)[.,]0+(e\+00)?")  # the exponent is NumPy's
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?E[+-]?\d+", re.IGNORECASE)
_ROUNDED = re.compile(r"[1-9]\d{10,13}[1-9]0{25,}")  # spreadsheets keep 15 digits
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
    """A sequence that is still text: one string, or `responses` that each had their own cell."""

    number: int
    text: str
    columns: dict[str, str]
    responses: Sequence[str] = ()
    response_rows: Sequence[int] = ()  # if each response had its own row
    ignore_spacing: bool = False


class RowError(Exception):
    def __init__(self, number: int, problem: str) -> None:
        super().__init__(f"row {number}: {problem}")


def letters_of(text: str) -> str:
    return _unwrapped(text).translate(_WITHOUT_FILLER).upper()


def _groups_of(text: str) -> list[str]:
    return _unwrapped(text).translate(_FILLER_AS_SPACE).upper().split()


def _unwrapped(text: str) -> str:
    """Without a formula's =, or the brackets of a list from Python or R."""
    bare = text.removeprefix("=").strip("\"'")
    is_list = bare.startswith(("[", "(", "c(")) and bare.endswith(("]", ")"))
    return bare.removeprefix("c")[1:-1] if is_list else bare


def response_in(cell: str, alphabet: Alphabet | None) -> str:
    """A cell's one response, such as 1 for `1.0` or F for `['f']`. Empty if it is missing."""
    whole = _WHOLE_FLOAT.fullmatch(cell)
    response = whole[1] if whole else " ".join(_groups_of(cell))
    if alphabet and response in alphabet.spellings:
        return response
    return "" if response in _MISSING else response


def symbols_in(entry: Entry, alphabet: Alphabet | None) -> Sequence[str]:
    """Each symbol as the file spells it, in capitals."""
    spellings = alphabet.spellings if alphabet else ()
    if entry.responses or any(len(spelling) > 1 for spelling in spellings):
        found = entry.responses or _groups_of(entry.text)
    else:
        letters = letters_of(entry.text)
        if not letters.startswith(tuple(WORDS)):
            return letters
        found = _groups_of(entry.text)
    return found if spellings else [WORDS.get(symbol, symbol) for symbol in found]


def is_sequence(text: str, alphabet: Alphabet | None) -> bool:
    """Whether it holds symbols and nothing else, as a title or a column's name does not."""
    used = set(symbols_in(Entry(0, text, {}), alphabet))
    kinds = [*PAIRS, DIGITS.symbols, alphabet.spellings if alphabet else ()]
    return bool(used) and any(used <= set(kind) for kind in kinds)


def likely_alphabet(entries: list[Entry]) -> Alphabet:
    texts = ["".join(symbols_in(entry, None)) for entry in entries]
    numbers = [text for text in texts if text[0].isdigit()]
    if 2 * len(numbers) > len(entries) and any(re.search("[2-9]", text) for text in numbers):
        return DIGITS
    return PRESSES


def likely_pairs(entries: list[Entry]) -> Sequence[str]:
    """A row of nothing but F is Left in a file of F and J, and Right in a file of D and F."""
    has_j = any("J" in entry.text.upper() or "J" in entry.responses for entry in entries)
    return PAIRS[::-1] if has_j else PAIRS


@cache
def value_table(symbols: str) -> bytes:
    return bytes.maketrans(symbols.encode(), bytes(range(len(symbols))))


def to_row(entry: Entry, alphabet: Alphabet, pairs: Sequence[str] = PAIRS) -> Row:
    _refuse_numbers(entry, alphabet)
    found = symbols_in(entry, alphabet)
    spellings: Sequence[str] = alphabet.spellings or alphabet.symbols
    if alphabet == PRESSES and not alphabet.spellings:
        spellings = max(pairs, key=lambda pair: sum(map(found.count, pair)))
    values = {spelling: value for value, spelling in enumerate(spellings)}
    try:
        symbols = bytes(map(values.__getitem__, found))
    except KeyError as stray:
        raise _stray_symbol(entry, found, stray.args[0], spellings, alphabet) from None
    columns = dict(entry.columns)
    participant = columns.pop("participant", None) or None
    if participant is None and {"table", "game"} <= columns.keys():
        participant = f"{columns['table']}/{columns['game']}"
    return Row(entry.number, participant, symbols, columns, alphabet)


def _stray_symbol(
    entry: Entry, found: Sequence[str], stray: str, spellings: Sequence[str], alphabet: Alphabet
) -> RowError:
    at = found.index(stray)
    wanted = " or ".join(spellings) if alphabet == PRESSES else f"in {alphabet.name}"
    if entry.response_rows:
        number, place = entry.response_rows[at], "the response"
    else:
        number, place = entry.number, f"symbol {at + 1}"
    other_alphabet = _alphabet_to_try(found, alphabet)
    cure = other_alphabet or "Correct it, or change --alphabet"
    if gap := next((one for one in _groups_of(entry.text) if one in _MISSING and one[1:]), None):
        cure = f"Delete each {gap} in it, or if each response has a cell, add --columns FIRST:LAST"
    elif entry.responses and re.fullmatch("-[0-9]+|99+", stray) and not other_alphabet:
        cure = "If it marks a missing response, replace it with NA"
    elif not entry.responses and stray.isdigit() and len(stray) > _WIDEST_GROUP:
        cure = "Separate the numbers with spaces"
    elif not entry.columns and not entry.responses and len(_groups_of(entry.text)) > 1:
        cure += ". If the file has columns, add a header such as participant,sequence"
    elif number == 1 and len(set(entry.text.lower() or stray)) > 3:
        cure += ". If this line names the column, give that name to --response"
    return RowError(number, f"{place} is {stray[:24]!r}, which is not {wanted}. {cure}.")


def _alphabet_to_try(found: Sequence[str], alphabet: Alphabet) -> str | None:
    used = sorted(set(found))
    if alphabet.spellings:
        return None
    if "10" in used and set(used) <= {*"123456789", "10"}:
        return "For the numbers 1 to 10, add --alphabet 1-10"
    common = dict(Counter(found).most_common(2))
    pair = ",".join(sorted(common)).lower()
    is_new = len(common) == 2 and not any(common.keys() == set(known) for known in PAIRS)
    if is_new and len(found) > 2 and sum(common.values()) > 0.9 * len(found) and pair.isprintable():
        return f"For two buttons, add --alphabet {pair[:40]}"
    return None


def _refuse_numbers(entry: Entry, alphabet: Alphabet) -> None:
    """Numbers that would otherwise pass for several symbols."""
    text = entry.text.strip("\"' ,;")
    if _SCIENTIFIC.fullmatch(text) or _ROUNDED.fullmatch(text):
        raise RowError(
            entry.number,
            f"a spreadsheet turned the sequence into the number {text[:24]}, losing its digits. "
            "Import the original again with that column as Text.",
        )
    groups = _groups_of(text)
    if len(groups) < 2 or any(len(spelling) > 1 for spelling in alphabet.spellings):
        return
    sizes = list(map(len, groups))
    if (column := _column_of_sequence(groups, sizes)) is not None:
        is_whole = sizes.count(max(sizes)) == 1
        option = f", or add --response {column + 1}" if is_whole else ""
        raise RowError(
            entry.number,
            f"has {len(groups) if is_whole else column + 1} columns and no header. Add a header "
            f"that calls one of them sequence{option}. If it is one sequence, remove the spaces.",
        )
    if entry.ignore_spacing and not set(groups) <= {*DIGITS.symbols, "10"}:
        return
    mostly_small = max(sizes) <= 3 or 2 * sizes.count(1) >= len(sizes)
    is_grouped = _is_even(sizes) and not (groups[0] == "10" and groups[1] in "23456789")
    if mostly_small and not is_grouped and "".join(groups).isdigit():
        number = max(groups, key=len)[:24]
        cure = _alphabet_to_try(groups, alphabet) or (
            "Delete it if it marks a missing response, or leave its column out with --columns. "
            "If its digits are symbols, remove the spaces"
        )
        raise RowError(entry.number, f"holds the number {number}, which is not one symbol. {cure}.")


def _is_even(sizes: Sequence[int]) -> bool:
    """Like 39147 02851 64."""
    return len(set(sizes[:-1])) == 1 and sizes[-1] <= sizes[0]


def _column_of_sequence(groups: Sequence[str], sizes: Sequence[int]) -> int | None:
    """Where the sequence starts, if short numbers such as an id or an age stand beside it."""
    longest = max(sizes)
    short = [group for group in groups if len(group) < longest]
    is_numbered = all(group.isdigit() and len(group) <= longest / 2 for group in short)
    at = sizes.index(longest)
    if longest < 5 or not is_numbered:
        return None
    if len(short) == len(groups) - 1:
        return at if at or longest > _WIDEST_GROUP or len(short) > 1 else None
    return at if at and _is_even(sizes[at:]) else None
