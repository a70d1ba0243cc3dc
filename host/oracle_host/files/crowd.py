"""The crowd file that `oracle fit` writes: JSON around the bytes that go to the Pico."""

import base64
import json
from collections.abc import Mapping
from pathlib import Path

from oracle.machines.crowd import check, crowd_id
from oracle_host.errors import BadInputError
from oracle_host.files.destination import check_output, writing
from oracle_host.files.text import read_text

FORMAT = "oracle-crowd"
VERSION = 1


def check_destination(path: Path) -> None:
    """Called before the fit, so that a wrong name after -o is refused at once."""
    check_output(path, rb'"format":\s*"oracle-crowd"')


def save_crowd(path: Path, crowd: bytes, fit: Mapping[str, object]) -> None:
    """`fit` says where the table came from. It is for people, and nothing reads it back."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "id": crowd_id(crowd),
        "table": base64.b64encode(crowd).decode(),
        "fit": fit,
    }
    with writing(path) as draft:
        draft.write_text(json.dumps(document, indent=2) + "\n", encoding="utf-8", newline="\n")


def load_crowd(path: str | Path) -> bytes:
    if not Path(path).exists():
        raise BadInputError(f"There is no crowd file {path}. Make one with oracle fit.")
    document = _document(path)
    if not document:
        raise BadInputError(f"{path} is not a crowd file. Make one with oracle fit.")
    if document.get("version") != VERSION:
        raise BadInputError(
            f"{path} is a crowd file of version {document.get('version')!r}, and this program "
            f"reads version {VERSION}. Update oracle, or run oracle fit again."
        )
    try:
        crowd = base64.b64decode(str(document.get("table", "")), validate=True)
        check(crowd)
    except ValueError as error:
        raise BadInputError(f"{path} is damaged: {error}. Run oracle fit again.") from None
    return crowd


def _document(path: str | Path) -> dict[str, object]:
    """Empty if the file is something else."""
    try:
        document = json.loads(read_text(path))
    except (BadInputError, ValueError, RecursionError):
        return {}
    return document if isinstance(document, dict) and document.get("format") == FORMAT else {}
