"""The one reader of sequence files."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import comb
from pathlib import Path
from typing import TypeAlias, Unpack

from oracle_host.errors import BadInputError
from oracle_host.files.text import ZIP_MAGIC, decode, is_archive, read_bytes, source_name
from oracle_host.sequences.alphabets import DIGITS, PRESSES, Alphabet, parse_alphabet
from oracle_host.sequences.games import archive_rows
from oracle_host.sequences.layouts import entries_in
from oracle_host.sequences.notes import Notes
from oracle_host.sequences.options import NO_LIMITS, Layout, Limits, ReadingError
from oracle_host.sequences.rows import Sequences
from oracle_host.sequences.symbols import Entry, Row, likely_alphabet, to_rows

Source: TypeAlias = str | Path

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
_UNLIKELY = 0.001  # that random digits would leave so many unused
_ENOUGH_FOR_ZERO = 50  # a generator avoids zero for so many digits about one time in 200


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
    layout, files = _checked(layout), files_in(given)
    alphabet = parse_alphabet(alphabet) if isinstance(alphabet, str) else alphabet
    name = source_name(given[0]) if len(given) == 1 else f"{len(files):,} files"
    notes = Notes(is_one_person=len(files) > 1 or Path(given[0]).is_dir())
    if archives := [*filter(is_archive, files)]:
        has_options = any(one and one is not True for one in layout.values())
        if len(archives) < len(files) or alphabet not in (None, PRESSES) or has_options:
            raise BadInputError(
                f"{archives[0]} is an archive of presses. Give it without other files or options."
            )
        games = (row for file in files for row in archive_rows(Path(file)))
        rows = limits.keep(games, lambda row: len(row.symbols))
        notes.layouts, notes.has_games = ["an archive, a game a sequence"], True
    else:
        entries = _entries(files, alphabet.spellings if alphabet else (), layout, limits, notes)
        rows = list(to_rows(limits.keep(entries, lambda entry: len(entry.spelled)), alphabet))
    if not rows:
        cure = "Pull some games first" if archives else "Give one a row, such as LRRLRLLR"
        cure = "No row has a response in the column that was read" if notes.skipped else cure
        cure = "It has no games but test games" if notes.has_games and not archives else cure
        raise BadInputError(f"{name} holds no sequences. {cure}.")
    if alphabet is None and rows[0].alphabet == DIGITS:
        _check_digits(rows, name, bool(layout.get("any_range")))
    return Sequences(rows[0].alphabet, rows, notes.has_games, notes.lines(name, rows))


def _checked(layout: Layout) -> Layout:
    """Options as a program may give them."""
    if unknown := layout.keys() - Layout.__optional_keys__:
        raise TypeError(f"read_sequences() has no argument {min(unknown)!r}")
    by, where = layout.get("by") or [], layout.get("where") or []
    where = [f"{name}={where[name]}" for name in where] if isinstance(where, Mapping) else where
    by, where = ([one] if isinstance(one, str) else list(one) for one in (by, where))
    for column in (*map(layout.get, ("participant", "response", "order", "columns")), *by, *where):
        if not isinstance(column, str | None):
            raise BadInputError(f'Give a column as text, such as "2" or "2:13", not {column!r}.')
    return layout | {"by": by, "where": where}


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


def _entries(
    files: Sequence[Source],
    spellings: tuple[str, ...],
    layout: Layout,
    limits: Limits,
    notes: Notes,
) -> Iterator[Entry]:
    stems = [Path(source_name(file)).stem for file in files]
    people = stems if len(set(stems)) == len(stems) else list(map(str, files))
    file_of: dict[str, str] = {}
    for file, person in zip(files, people, strict=True):
        name, notes.person = source_name(file), person
        whose = {"participant": person, "file": person} if notes.is_one_person else {}
        entry = None
        try:
            for entry in entries_in(_lines(file, layout, notes), layout, spellings, limits, notes):
                columns = whose | entry.columns
                if whose and file_of.setdefault(columns["participant"], name) != name:
                    notes.remarks.append("A name that is in several files counts as one person.")
                yield replace(entry, columns=columns, file=name)
        except ReadingError as error:
            error.problem = name + (", " if error.problem[:4] == "row " else ": ") + error.problem
            raise
        if not entry:
            notes.remarks.append(f"{name} holds no responses.")


def _lines(file: Source, layout: Layout, notes: Notes) -> Iterator[str]:
    data = read_bytes(file)
    if data.startswith(ZIP_MAGIC):
        from oracle_host.sequences.workbooks import sheet_lines

        return sheet_lines(data, layout.get("sheet"), notes)
    if layout.get("sheet") and not (notes.is_one_person or layout.get("unsigned")):
        raise ReadingError("it is not an .xlsx workbook, so it has no sheets")
    # StringIO would hold four bytes for every character.
    return io.TextIOWrapper(io.BytesIO(decode(data, source_name(file)).encode()), encoding="utf-8")


def _check_digits(rows: Sequence[Row], name: str, is_any_range: bool) -> None:
    """Two buttons or a die, taken for ten digits, would look extremely human."""
    symbols = b"".join(row.symbols for row in rows)
    used = Counter({str(digit): symbols.count(digit) for digit in sorted({*symbols})})
    chance = comb(DIGITS.size, len(used)) * (len(used) / DIGITS.size) ** len(symbols)
    is_few = used.keys() == {"1", "2"} or (chance < _UNLIKELY and 1 < len(used) < DIGITS.size - 2)
    lacks_an_end = len(symbols) >= _ENOUGH_FOR_ZERO and not {"0", "9"} <= used.keys()
    is_range = len(used) > 2 and "".join(used) in DIGITS.symbols
    if (is_few or lacks_an_end) and not (is_any_range and is_range):
        raise ReadingError(
            f"{name} has only the digits {', '.join(used)}",
            "If one marks a missing response, write NA. Say which were allowed, even if that is "
            "0-9, with --alphabet SYMBOLS",
            alphabet=likely_alphabet(used),
        )
