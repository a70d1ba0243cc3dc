"""The one reader of sequence files: tables, workbooks, plain text, stdin and pulled archives."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import TypeAlias, Unpack, overload

from oracle_host.errors import BadInputError
from oracle_host.files.text import ZIP_MAGIC, decode, is_archive, read_bytes, source_name
from oracle_host.sequences.alphabets import DIGITS, PRESSES, Alphabet, parse_alphabet
from oracle_host.sequences.columns import LayoutError
from oracle_host.sequences.doubts import check_digits, check_people
from oracle_host.sequences.notes import Notes
from oracle_host.sequences.options import NO_LIMITS, Layout, Limits
from oracle_host.sequences.rows import (
    Entry,
    Row,
    RowError,
    letters_of,
    likely_alphabet,
    likely_pairs,
    symbols_in,
    to_row,
    value_table,
)
from oracle_host.sequences.tables import entries_in, lines_of

__all__ = [
    "DIGITS",
    "PRESSES",
    "Alphabet",
    "Layout",
    "Limits",
    "People",
    "Row",
    "Sequences",
    "Source",
    "archive_rows",
    "as_presses",
    "as_sequences",
    "files_in",
    "is_archive",
    "parse_alphabet",
    "read_sequences",
]

Source: TypeAlias = str | Path
People: TypeAlias = Iterable[Row | str]  # what `read_sequences` gives, some of it, or plain strings

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
_COLUMN_OPTIONS = ("participant", "response", "order", "columns")


@dataclass(frozen=True)
class Sequences(Sequence[Row]):
    alphabet: Alphabet
    rows: list[Row]
    from_archive: bool = False
    notes: tuple[str, ...] = ()  # how it was read, then any warnings

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, at: int) -> Row: ...
    @overload
    def __getitem__(self, at: slice) -> list[Row]: ...
    def __getitem__(self, at: int | slice) -> Row | list[Row]:
        return self.rows[at]


def read_sequences(
    source: Source | Iterable[Source],
    alphabet: Alphabet | str | None = None,
    limits: Limits = NO_LIMITS,
    **layout: Unpack[Layout],
) -> Sequences:
    """A file, "-" for stdin, or several files or folders, in which a file is a person.

    Without an alphabet, two buttons are presses and anything else is digits 0-9.
    """
    given = [source] if isinstance(source, str | Path) else list(source)
    if unknown := layout.keys() - Layout.__optional_keys__:
        raise TypeError(f"read_sequences() has no argument {min(unknown)!r}")
    if isinstance(by := layout.get("by"), str):
        layout["by"] = [by]
    for column in (*map(layout.get, _COLUMN_OPTIONS), *(layout.get("by") or ())):
        if not isinstance(column, str | None):
            raise BadInputError(f'Give a column as text, such as "2" or "2:13", not {column!r}.')
    alphabet = parse_alphabet(alphabet) if isinstance(alphabet, str) else alphabet
    files = files_in(given)
    name = source_name(given[0]) if len(given) == 1 else f"{len(files):,} files"
    notes = Notes(is_one_person=len(files) > 1 or Path(given[0]).is_dir())
    archives = [file for file in files if is_archive(file)]
    if archives:
        if len(archives) < len(files):
            raise BadInputError(f"{archives[0]} is an archive. Give it without other files.")
        if alphabet not in (None, PRESSES) or any(
            value for value in layout.values() if value is not True
        ):
            raise BadInputError(
                f"{name} is an archive of presses. Leave out --alphabet and the column options."
            )
        games = (row for file in files for row in archive_rows(Path(file)))
        rows = limits.keep(games, lambda row: len(row.symbols))
        notes.read_as("an archive, a game a sequence")
    else:
        rows = _read_files(files, alphabet, layout, limits, notes)
    if not rows:
        cure = "Pull some games first" if archives else "Give one a row, such as LRRLRLLR"
        if notes.skipped and not archives:
            cure = "No row has a response; check that --response names the right column"
        raise BadInputError(f"{name} holds no sequences. {cure}.")
    if alphabet is None:
        check_digits(rows, name, notes)
    if not archives:
        check_people(rows, notes)
    return Sequences(rows[0].alphabet, rows, bool(archives), notes.lines(name, rows))


def as_sequences(
    people: People, alphabet: Alphabet | str | None = None, limits: Limits = NO_LIMITS
) -> Sequences:
    """Rows or strings as one set of sequences, cut to the limits' `first` and `latest`."""
    given = _listed(people)
    alphabet = parse_alphabet(alphabet) if isinstance(alphabet, str) else alphabet
    known = next((one.alphabet for one in given if isinstance(one, Row)), None)
    texts = {at: Entry(at + 1, one, {}) for at, one in enumerate(given) if isinstance(one, str)}
    if not given or not all(letters_of(entry.text) for entry in texts.values()):
        raise BadInputError("A sequence is empty, or there is none. Give one such as LRRLRLLR.")
    alphabet = alphabet or known or likely_alphabet(list(texts.values()))
    pairs = likely_pairs(list(texts.values()))
    with _naming("The sequences"):
        rows = [
            one if isinstance(one, Row) else to_row(texts[at], alphabet, pairs)
            for at, one in enumerate(given)
        ]
    if other := next((row.alphabet for row in rows if row.alphabet != alphabet), None):
        raise BadInputError(
            f"Some sequences were read as {other.name}, not {alphabet.name}. "
            "Give read_sequences the alphabet."
        )
    from_archive = isinstance(people, Sequences) and people.from_archive
    rows = limits.keep(rows, lambda row: len(row.symbols))
    if limits.first:
        rows = [replace(row, symbols=row.symbols[: limits.first]) for row in rows]
    return Sequences(alphabet, rows, from_archive)


def as_presses(people: People, first: int | None = None) -> Sequences:
    """For the machines, which know two buttons and nothing else."""
    given = _listed(people)
    is_text = all(isinstance(one, str) for one in given)
    sequences = as_sequences(given, PRESSES if is_text else None, Limits(first=first))
    if sequences.alphabet.size != PRESSES.size:
        raise BadInputError(
            f"The machines play with two buttons, not {sequences.alphabet.name}. Give presses, "
            "with an --alphabet of two symbols such as 1,2."
        )
    return sequences


def _listed(people: People) -> list[Row | str]:
    given: list[Row | str] = list([people] if isinstance(people, str | Row) else people)
    is_spelled_out = len(given) > 1 and all(isinstance(one, str) and len(one) == 1 for one in given)
    if is_spelled_out or not all(isinstance(one, str | Row) for one in given):
        raise BadInputError(
            "Give the rows from read_sequences, or one string for each whole sequence, such as "
            '["LRRL", "RRLR"].'
        )
    return given


def files_in(sources: Iterable[Source]) -> list[Source]:
    """Each file once. A folder stands for the sequence files under it, hidden ones aside."""
    files: list[Source] = []
    for source in sources:
        if str(source) == "-" or not Path(source).is_dir():
            files.append(source)
            continue
        inside = sorted(
            file
            for file in Path(source).rglob("*")
            if file.suffix.lower() in _SUFFIXES
            and file.is_file()
            and not any(part.startswith((".", "~$")) for part in file.relative_to(source).parts)
        )
        if not inside:
            raise BadInputError(
                f"{source} holds no {', '.join(_SUFFIXES)} file. Give a file's path."
            )
        files += inside
    if not files:
        raise BadInputError("No file was given. Give a file's path.")
    return list({Path(file).resolve(): file for file in files}.values())


def _read_files(
    files: Sequence[Source], alphabet: Alphabet | None, layout: Layout, limits: Limits, notes: Notes
) -> list[Row]:
    stems = [Path(source_name(file)).stem for file in files]
    people = stems if len(set(stems)) == len(stems) else list(map(str, files))

    def entries() -> Iterator[tuple[str, Entry]]:
        for file, person in zip(files, people, strict=True):
            name, notes.person = source_name(file), person
            with _naming(name):
                for entry in entries_in(
                    _lines(file, layout, notes), alphabet, layout, limits, notes
                ):
                    if notes.is_one_person:
                        whose = {} if "game" in entry.columns else {"participant": person}
                        entry = replace(entry, columns=whose | {"file": person} | entry.columns)
                    yield name, entry

    found = limits.keep(entries(), lambda pair: len(symbols_in(pair[1], alphabet)))
    everything = [entry for _, entry in found]
    alphabet, pairs = alphabet or likely_alphabet(everything), likely_pairs(everything)
    rows, files_of = [], defaultdict(set)
    for name, own in groupby(found, lambda pair: pair[0]):
        with _naming(name):
            for _, entry in own:
                rows.append(to_row(entry, alphabet, pairs))
                if notes.is_one_person:
                    files_of[rows[-1].participant].add(name)
    if notes.is_one_person and not limits.latest:
        read = {name for name, _ in found}
        if empty := [name for name in map(source_name, files) if name not in read]:
            notes.warn(f"Warning: no responses in {len(empty):,} of the files, such as {empty[0]}.")
    if shared := next(
        (person for person in files_of if person and len(files_of[person]) > 1), None
    ):
        notes.warn(f"A name that is in several files, such as {shared!r}, counts as one person.")
    return rows


def _lines(file: Source, layout: Layout, notes: Notes) -> Iterator[str]:
    data = read_bytes(file)
    if data.startswith(ZIP_MAGIC):
        from oracle_host.sequences.workbooks import sheet_lines

        return sheet_lines(data, layout.get("sheet"), notes)
    if layout.get("sheet") and not (notes.is_one_person or layout.get("unsigned")):
        raise LayoutError("it is not an .xlsx workbook. Leave out --sheet.")
    return lines_of(decode(data, source_name(file)))


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except RowError as error:
        raise BadInputError(f"{name}, {error}") from None
    except LayoutError as error:
        raise BadInputError(f"{name}: {error}") from None


def archive_rows(path: Path) -> Iterator[Row]:
    """A row a game, one at a time, because an archive has no size limit."""
    from oracle_host.archive.sequences import played_sequences

    for number, (label, presses) in enumerate(played_sequences(path), start=1):
        if presses.strip(PRESSES.symbols):
            raise BadInputError(f"{path}: game {label} is not all L and R. Put back a backup.")
        if presses:
            yield Row(number, label, presses.encode().translate(value_table(PRESSES.symbols)))
