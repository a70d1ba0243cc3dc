"""CSV files that open properly in Excel, as well as in R and pandas."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from oracle_host.files.destination import writing

# Excel also accepts the full-width forms of = + - and @.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def as_text(cell: str) -> str:
    """A user's text, with an apostrophe in front if a spreadsheet would run it as a formula."""
    if cell.lstrip().startswith(_FORMULA_STARTS) and not _NEGATIVE_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


@contextmanager
def open_csv(path: Path, ascii_only: bool = False) -> Iterator[TextIO]:
    """A file for `csv.writer`, which replaces any older one only when it is complete.

    Excel misreads accented letters without a byte-order mark. ASCII does without one, because R
    may take it for part of the first column's name.
    """
    encoding = "utf-8" if ascii_only else "utf-8-sig"
    with writing(path) as draft, draft.open("w", encoding=encoding, newline="") as file:
        yield file
