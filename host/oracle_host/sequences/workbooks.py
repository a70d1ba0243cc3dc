"""An Excel workbook's sheet, as the lines of a tab-separated file."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

import openpyxl

from oracle_host.files.text import MOST_BYTES, MOST_MEGABYTES
from oracle_host.sequences.notes import Notes
from oracle_host.sequences.options import ReadingError

_DAMAGE = (zipfile.BadZipFile, zlib.error, LookupError, ValueError, TypeError, SyntaxError, OSError)
_EXACT_DIGITS = 15  # a spreadsheet keeps no more of a number
_LONG_NUMBER = 10**7  # longer than an id or a reaction time


def sheet_lines(data: bytes, wanted: str | None, notes: Notes) -> Iterator[str]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
                raise ReadingError(f"unpacked, it is over {MOST_MEGABYTES} MB", "Save it as CSV")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheet = _choose_sheet(book.worksheets, wanted)
        notes.layouts.append(f"sheet {sheet.title!r}")
        for row in _rows(sheet):
            yield "\t".join(_text(value, notes) for value in row) + "\n"
    except _DAMAGE:
        raise ReadingError("it is not a readable .xlsx workbook", "Save the sheet as CSV") from None


def _choose_sheet(sheets: list[Any], wanted: str | None) -> Any:  # noqa: ANN401
    if wanted:
        found = [sheet for sheet in sheets if sheet.title.strip().lower() == wanted.strip().lower()]
    else:
        filled = [sheet for sheet in sheets if any(map(any, islice(_rows(sheet), 100)))]
        found = filled or sheets[:1]
    if len(found) != 1:
        problem = f"there is no sheet {wanted!r}" if wanted else "several sheets hold data"
        titles = ", ".join(repr(sheet.title) for sheet in found or sheets)
        raise ReadingError(problem, f"Add --sheet NAME, with one of {titles}")
    return found[0]


def _rows(sheet: Any) -> Iterator[tuple[object, ...]]:  # noqa: ANN401
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut the sheet short
    yield from sheet.iter_rows(values_only=True)


def _text(value: object, notes: Notes) -> str:
    if isinstance(value, int | float) and value >= 10**_EXACT_DIGITS:
        return f"{value:.2E}"
    if isinstance(value, int) and value >= _LONG_NUMBER:
        notes.long_numbers.add(str(value))
    text = "" if value is None else " ".join(str(value).split())
    return '"{}"'.format(text.replace('"', '""')) if '"' in text else text
