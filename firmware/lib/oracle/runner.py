"""Runs the table for ever. Whatever goes wrong, it notes the cause and starts afresh."""

from __future__ import annotations

import gc
import traceback

from oracle.board import Board


def run() -> None:
    board = Board()
    try:
        # Imported here so that the watchdog and the handler cover compiling it too.
        from oracle.table import Table

        step = Table(board).step
        while True:
            step()
    except (Exception, KeyboardInterrupt) as error:
        if isinstance(error, KeyboardInterrupt) and not board.installed:
            raise
        try:
            gc.collect()
            board.leave_fault(describe(error))
        finally:
            # Letting code.py end would close the slot file, which rewrites its directory.
            board.reset()


def describe(error: BaseException) -> str:
    """For example: `slots.write OSError: 5`. Installed files have lost their line numbers."""
    place = ""
    for line in "".join(traceback.format_exception(error)).split("\n"):
        if line.startswith('  File "'):
            module = line.split('"')[1].split("/")[-1][:-3]
            place = module + "." + line.split()[-1] + " "
    return place + type(error).__name__ + ": " + str(error)
