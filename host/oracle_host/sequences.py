"""The one reader of sequence files: tables, plain text, stdin and pulled archives."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from pathlib import Path

from oracle_host.errors import BadInputError

MOST_MEGABYTES = 64
_MOST_BYTES = MOST_MEGABYTES * 1_000_000
_HEADER_WITHIN_LINES = 50
_SEQUENCE_COLUMNS = ("sequence", "presses")
_DELIMITERS = ",;\t| "
_PAIRS = ("LR", "DF", "HT", "01")
_SQLITE_MAGIC = b"SQLite format 3\0"
_WORKBOOK_MAGIC = (b"PK\3\4", b"\xd0\xcf\x11\xe0")

# Spacing, and the quotes and = with which spreadsheets protect text.
_FILLER = re.compile(r"""[\s,;"'\u200b\ufeff]+|^=""")
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?E[+-]?\d+", re.IGNORECASE)
_ROUNDED = re.compile(r"[1-9]\d{10,13}[1-9]0{25,}")  # spreadsheets keep 15 digits
_NUMBERED = re.compile(r"\d{1,4}[,;\t] ?\d{10,}")
_WITH_TENS = re.compile(r"(?=.*?\b10\b)(?=.*?\b[2-9]\b)(?:10|\d)(?:[\s,;]+(?:10|\d))++")


@dataclass(frozen=True)
class Alphabet:
    name: str
    symbols: str

    @property
    def size(self) -> int:
        return len(self.symbols)


PRESSES = Alphabet("presses", "LR")
DIGITS = Alphabet("0-9", "0123456789")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet or an editor counts rows
    participant: str | None
    symbols: bytes  # each from 0 to the alphabet's size - 1
    columns: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Sequences:
    alphabet: Alphabet
    rows: list[Row]
    from_archive: bool = False


@dataclass(frozen=True, slots=True)
class _Entry:
    """A row whose sequence is still text."""

    number: int
    text: str
    columns: dict[str, str]


class _RowError(Exception):
    def __init__(self, number: int, problem: str) -> None:
        super().__init__(f"row {number}: {problem}")


def parse_alphabet(text: str) -> Alphabet:
    name = text.strip().lower()
    if name == PRESSES.name:
        return PRESSES
    if re.fullmatch(r"[0-9]-[0-9]", name) and name[0] < name[2]:
        return Alphabet(name, DIGITS.symbols[int(name[0]) : int(name[2]) + 1])
    raise BadInputError(f"{text!r} is not an alphabet. Give presses, or digits such as 0-9 or 1-6.")


def read_text(source: str | Path) -> str:
    """A file, or stdin for "-", in any Unicode encoding or else Windows-1252."""
    data = _read_bytes(source)
    name = _name(source)
    if data.startswith(_WORKBOOK_MAGIC):
        raise BadInputError(f"{name} is a workbook or a zip file. Save the sheet as CSV.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise BadInputError(f"{name} is not text. Save it as CSV or plain text.")
    return text


def read_sequences(source: str | Path, alphabet: Alphabet | None = None) -> Sequences:
    """Without an alphabet, a file of two symbols is presses and any other is digits 0-9."""
    from_archive = is_archive(source)
    if from_archive:
        if alphabet not in (None, PRESSES):
            raise BadInputError(f"{source} is an archive of presses. Leave out --alphabet.")
        alphabet, rows = PRESSES, list(archive_rows(Path(source)))
    else:
        try:
            entries = list(_entries(read_text(source)))
            alphabet = alphabet or _likely_alphabet(entries)
            rows = [_row(entry, alphabet) for entry in entries]
        except _RowError as error:
            raise BadInputError(f"{_name(source)}, {error}") from None
    if not rows:
        cure = "Pull some games first" if from_archive else "Give one a row, such as LRRLRLLR"
        raise BadInputError(f"{_name(source)} holds no sequences. {cure}.")
    return Sequences(alphabet, rows, from_archive)


def is_archive(source: str | Path) -> bool:
    if str(source) == "-" or not Path(source).is_file():  # peeking into a pipe would drain it
        return False
    return _read_start(source, len(_SQLITE_MAGIC)) == _SQLITE_MAGIC


def archive_rows(path: Path) -> Iterator[Row]:
    """A row a game, one at a time, because an archive has no size limit."""
    from oracle_host.archive.sequences import played_sequences

    for number, (label, presses) in enumerate(played_sequences(path), start=1):
        if presses.strip(PRESSES.symbols):
            raise BadInputError(f"{path}: game {label} is not all L and R. Put back a backup.")
        if presses:
            yield Row(number, label, presses.encode().translate(_values(PRESSES.symbols)))


def _name(source: str | Path) -> str:
    return "stdin" if str(source) == "-" else str(source)


def _read_start(source: str | Path, size: int) -> bytes:
    if str(source) == "-":
        return sys.stdin.buffer.read(size)
    try:
        with Path(source).open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise BadInputError(f"{source}: {error.strerror}. Give a sequence file's path.") from None


def _read_bytes(source: str | Path) -> bytes:
    data = _read_start(source, _MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise BadInputError(f"{_name(source)} is over the limit of {MOST_MEGABYTES} MB. Split it.")
    return data


def _entries(text: str) -> Iterator[_Entry]:
    lines = io.StringIO(text, newline=None).readlines()
    csv.field_size_limit(_MOST_BYTES)
    header = _find_header(lines)
    if header is None:
        return _plain_entries(lines, 0)
    at, delimiter, names = header
    if sum(map(bool, names)) == 1 and names[0]:
        return _plain_entries(lines, at + 1)
    return _table_entries(lines, at, delimiter, names)


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(_reader([line], delimiter))]


def _reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _numbered_records(
    lines: list[str], delimiter: str, start: int
) -> Iterator[tuple[int, list[str]]]:
    # A quote that is never closed swallows every later row, and this last line with them.
    for number, record in enumerate(_reader([*lines, "\0"], delimiter), start):
        if record == ["\0"]:
            return
        if record and record[-1].endswith("\0"):
            raise _RowError(number, "opens a quote that never closes. Remove or close it.")
        yield number, [cell.strip() for cell in record]


def _is_remark(cells: list[str]) -> bool:
    """Nothing, Markdown's rules and fences, or a comment. A participant may be called #1."""
    return not "".join(cells).strip("-:") or cells[0].startswith(("# ", "```"))


def _column_names(cells: list[str]) -> list[str]:
    return [cell.strip("\ufeff#'\" ").lower() for cell in cells]


def _sequence_column(names: list[str]) -> int | None:
    return next((names.index(name) for name in _SEQUENCE_COLUMNS if name in names), None)


def _find_header(lines: list[str]) -> tuple[int, str, list[str]] | None:
    """Its line, delimiter and names. A title can say "presses" too, so the last of a run wins."""
    found = None
    for at, line in enumerate(islice(lines, _HEADER_WITHIN_LINES)):
        for delimiter in _DELIMITERS:
            names = _column_names(_cells(line, delimiter))
            if _sequence_column(names) is not None:
                found = at, delimiter, names
                break
        if found and found[0] < at and _has_sequence(line, *found[1:]):
            break
    return found


def _has_sequence(line: str, delimiter: str, names: list[str]) -> bool:
    cells = dict(enumerate(_cells(line, delimiter)))
    letters = _letters(cells.get(_sequence_column(names) or 0, ""))
    return letters.isdigit() or any(letters and not letters.strip(pair) for pair in _PAIRS)


def _plain_entries(lines: list[str], start: int) -> Iterator[_Entry]:
    for number, line in enumerate(lines[start:], start=start + 1):
        text = line.strip()
        if _NUMBERED.fullmatch(text):
            raise _RowError(number, "has two columns. Add the header: participant,sequence")
        if _letters(text) and not text.startswith(("#", "```")):
            yield _Entry(number, text, {})


def _table_entries(lines: list[str], at: int, delimiter: str, names: list[str]) -> Iterator[_Entry]:
    column = _sequence_column(names) or 0
    if names.count(names[column]) > 1:
        raise _RowError(at + 1, f"two columns are called {names[column]}. Rename one.")
    width = max(index for index, name in enumerate(names) if name) + 1
    for number, cells in _numbered_records(lines[at + 1 :], delimiter, at + 2):
        if _is_remark(cells) or _column_names(cells) == names:
            continue
        cells += [""] * (width - len(cells))
        text, surplus = cells[column], [cell for cell in cells[width:] if cell]
        if surplus:
            # An unquoted sequence in the last column spills its symbols over the next cells.
            if column < width - 1 or (delimiter != " " and len(max(text, *surplus, key=len)) > 1):
                raise _RowError(number, "has more cells than the header. Quote its sequence.")
            text = " ".join([text, *surplus])
        others = {name: cell for name, cell in zip(names, cells, strict=False) if name}
        del others[names[column]]
        if _letters(text):
            yield _Entry(number, text, others)
        elif "game" not in others:  # a game can end unplayed
            raise _RowError(number, "has no sequence. Fill it in, or delete the row.")


def _letters(text: str) -> str:
    return _FILLER.sub("", text).upper()


def _likely_alphabet(entries: list[_Entry]) -> Alphabet:
    numbers = [entry.text for entry in entries if _letters(entry.text)[0].isdigit()]
    if 2 * len(numbers) > len(entries) and any(re.search("[2-9]", text) for text in numbers):
        return DIGITS
    return PRESSES


@cache
def _values(symbols: str) -> bytes:
    return bytes.maketrans(symbols.encode(), bytes(range(len(symbols))))


def _row(entry: _Entry, alphabet: Alphabet) -> Row:
    _refuse_numbers(entry)
    letters = _letters(entry.text)
    symbols = alphabet.symbols
    if alphabet == PRESSES:
        symbols = max(_PAIRS, key=lambda pair: sum(map(letters.count, pair)))
    if stray := re.search(f"[^{symbols}]", letters):
        wanted = " or ".join(symbols) if alphabet == PRESSES else f"in {alphabet.name}"
        cure = "Correct it" if alphabet == PRESSES else "Correct it, or change --alphabet"
        if not entry.columns and alphabet == PRESSES:
            cure += "; a table needs a column called sequence"
        problem = f"symbol {stray.start() + 1} is {stray[0]!r}, which is not {wanted}. {cure}."
        raise _RowError(entry.number, problem)
    columns = dict(entry.columns)
    participant = columns.pop("participant", None) or None
    if participant is None and {"table", "game"} <= columns.keys():
        participant = f"{columns['table']}/{columns['game']}"
    return Row(entry.number, participant, letters.encode().translate(_values(symbols)), columns)


def _refuse_numbers(entry: _Entry) -> None:
    text = entry.text.strip("\"' ,;")
    if _SCIENTIFIC.fullmatch(text) or _ROUNDED.fullmatch(text):
        raise _RowError(
            entry.number,
            f"a spreadsheet turned the sequence into the number {text[:24]}, losing its digits. "
            "Import the original again with that column as Text.",
        )
    if _WITH_TENS.fullmatch(text):
        raise _RowError(entry.number, "holds the number 10, but a symbol is one digit. Write 0.")
