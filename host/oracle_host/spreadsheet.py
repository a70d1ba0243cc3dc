"""CSV files that open properly in Excel, as well as in R and pandas."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

# Excel also accepts the full-width forms of = + - and @.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def as_text(cell: str) -> str:
    """A user's text, with an apostrophe in front if a spreadsheet would run it as a formula."""
    if cell.lstrip().startswith(_FORMULA_STARTS) and not _NEGATIVE_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


@contextmanager
def open_csv(path: Path) -> Iterator[TextIO]:
    """A file for `csv.writer`, which replaces any older one only when it is complete.

    It starts with a byte-order mark, without which Excel misreads accented letters.
    """
    unfinished = path.with_name(f"{path.name}.part")
    try:
        with unfinished.open("w", encoding="utf-8-sig", newline="") as file:
            yield file
        unfinished.replace(path)
    except OSError as error:
        if error.filename == str(unfinished):
            error.filename = str(path)
        raise
    finally:
        unfinished.unlink(missing_ok=True)
