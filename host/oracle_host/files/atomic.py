"""Writes a file so that an interruption cannot leave half of it in place of a good one."""

import errno
import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from oracle_host.errors import OracleError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft to write, which takes the file's place once the block has ended well."""
    try:
        if path.is_file():
            path.rename(path)  # Windows refuses this while the file is open, before work is lost
    except PermissionError:
        raise OracleError(
            f"{path} is open in another program, or may not be changed. Close it, and try again."
        ) from None
    # A name of its own, so that two writers cannot share a draft.
    draft = path.with_name(f"{path.name}.{os.urandom(4).hex()}.part")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise OracleError(
                f"The disk is full, so {path} was not written. Free some space, and try again."
            ) from None
        if error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        if draft.is_file():
            draft.unlink()


def remove_drafts(path: Path) -> None:
    """Those that a killed program left. The caller must be the file's only writer."""
    for draft in path.parent.glob(f"{glob.escape(path.name)}.????????.part"):
        draft.unlink()
