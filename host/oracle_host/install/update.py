"""The waits around the copy, and what to confirm after it."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

from oracle import VERSION
from oracle_host.errors import NoTableError, OracleError
from oracle_host.install import bootloader
from oracle_host.link import requests
from oracle_host.link.connection import Connection, NoPermissionError, connect
from oracle_host.link.discovery import usb_tables
from oracle_host.link.requests import Status

BOOTLOADER_SECONDS = 60.0
RESTART_SECONDS = 90.0
PERMISSION_SECONDS = 3.0  # Linux gives a new port to its group a moment after it appears
BOOTSEL = (
    "Unplug the Pico and switch the mains off, then plug it in while holding its BOOTSEL button."
)
_COPIED = "The firmware was copied, but could not be checked."
_THEN = "Then run `oracle status`; there is no need to install again."

Found = TypeVar("Found")


def await_drive(named: Path | None) -> Path:
    drive = _await(lambda: bootloader.find_drive(named), BOOTLOADER_SECONDS)
    if drive is None:
        raise NoTableError(
            f"No RPI-RP2 drive appeared, and nothing was changed. {BOOTSEL} "
            "If your system does not mount it, mount it and pass --drive."
        )
    return drive


def await_table(port: str | None, other_tables: set[str], held: ExitStack) -> Connection:
    """A serial device may come back under a new name, so USB is searched again.

    `other_tables` are those that stayed on USB while this one was in its bootloader.
    The connection stays open until `held` ends.
    """
    failures: list[OracleError] = []
    first_denied: float | None = None

    def ask() -> Connection | None:
        nonlocal first_denied
        is_url = port and "://" in port
        for name in [port] if is_url else sorted(set(usb_tables()) - other_tables):
            try:
                with ExitStack() as attempt:
                    link = attempt.enter_context(connect(name))
                    requests.status(link)
                    held.push(attempt.pop_all())
                    return link
            except NoPermissionError as error:
                first_denied = first_denied or time.monotonic()
                if time.monotonic() - first_denied >= PERMISSION_SECONDS:
                    raise NoPermissionError(f"{_COPIED} {error} {_THEN}") from None
            except OracleError as error:
                failures.append(error)
        return None

    if link := _await(ask, RESTART_SECONDS):
        return link
    if failures and not isinstance(failures[-1], NoTableError):
        raise OracleError(f"{_COPIED} {failures[-1]} {_THEN}")
    raise NoTableError(
        "The firmware was copied, but the table has not answered. "
        "Unplug it, plug it in again, and run `oracle status`."
    )


def check_firmware(after: Status) -> None:
    if after.firmware != VERSION or not after.installed:
        raise OracleError(f"The table is not running the new {VERSION}. Run the install again.")


def check_score(before: Status | None, after: Status) -> None:
    if before and before.installed and not _kept_score(before, after):
        raise OracleError("The score changed during the update. Run `oracle restore`.")


def _kept_score(before: Status, after: Status) -> bool:
    old, new = before.totals, after.totals
    gains = (new.player_points - old.player_points, new.machine_points - old.machine_points)
    if not (old.player_points or old.machine_points):
        return not new.score_lost or old.score_lost
    someone_played = new.next_game > old.next_game
    return old.table == new.table and (min(gains) >= 0 if someone_played else gains == (0, 0))


def _await(look: Callable[[], Found | None], seconds: float) -> Found | None:
    deadline = time.monotonic() + seconds
    while (found := look()) is None and time.monotonic() < deadline:
        time.sleep(0.25)
    return found
