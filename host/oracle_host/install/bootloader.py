"""The RPI-RP2 drive that a Pico in its bootloader shows to the computer."""

import os
import time
from pathlib import Path
from typing import BinaryIO

import psutil

from oracle_host.errors import OracleError
from oracle_host.install.uf2 import PICO_2_REASON, SECTOR

_INFO_FILE = "INFO_UF2.TXT"
_VANISH_SECONDS = 20.0


def find_drive(named: Path | None) -> Path | None:
    """The one Pico that is waiting for a UF2, if there is one."""
    mounts = [named] if named else _fat_mounts()
    picos = [mount for mount in mounts if "Board-ID: RPI-RP2" in _info(mount)]
    if len(picos) > 1:
        listing = ", ".join(map(str, picos))
        raise OracleError(f"Several Picos are waiting: {listing}. Choose with --drive.")
    if not picos and any("Board-ID: RP2350" in _info(mount) for mount in mounts):
        raise OracleError(f"That board is a Pico 2. {PICO_2_REASON}.")
    return picos[0] if picos else None


def copy(image: bytes, drive: Path) -> None:
    """Returns once the Pico has taken the file and restarted.

    The Pico restarts as the last block arrives, and some systems report that as an error, just as
    they do a pulled cable. So the end is held back: until it is sent, any failure is a real one.
    """
    failure, only_the_end_is_left = None, False
    try:
        with (drive / "oracle.uf2").open("wb") as file:
            _send(file, image[:-SECTOR])
            only_the_end_is_left = bool(_info(drive))
            _send(file, image[-SECTOR:])
    except OSError as error:
        failure = error.strerror
    if not only_the_end_is_left:
        raise _copy_failed(drive, failure or "the drive went away")
    deadline = time.monotonic() + _VANISH_SECONDS
    while _info(drive):
        if time.monotonic() > deadline:
            raise _copy_failed(drive, failure or "the Pico did not restart")
        time.sleep(0.1)


def _send(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.flush()
    os.fsync(file.fileno())


def _copy_failed(drive: Path, cause: str) -> OracleError:
    return OracleError(
        f"Copying to {drive} failed: {cause}. The score is safe, but the table may not start. "
        "Check the cable, plug it in while holding the Pico's BOOTSEL button, and install again."
    )


def _fat_mounts() -> list[Path]:
    kinds = ("fat", "msdos", "lifs")  # macOS has used both of the last two
    return [
        Path(partition.mountpoint)
        for partition in psutil.disk_partitions(all=True)
        if any(kind in partition.fstype.lower() for kind in kinds)
    ]


def _info(mount: Path) -> str:
    try:
        return (mount / _INFO_FILE).read_text(encoding="ascii", errors="replace")
    except OSError:
        return ""
