"""The RPI-RP2 drive that a Pico in its bootloader shows to the computer."""

import os
import time
from pathlib import Path

import psutil

from oracle_host.errors import OracleError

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
        raise OracleError("That board is a Pico 2. Only the original Raspberry Pi Pico will do.")
    return picos[0] if picos else None


def copy(image: bytes, drive: Path) -> None:
    """Returns once the Pico has taken the file and restarted."""
    failure = None
    try:
        with (drive / "oracle.uf2").open("wb") as file:
            file.write(image)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        # The Pico restarts as the last block arrives, which some systems report as an error.
        failure = error.strerror
    deadline = time.monotonic() + _VANISH_SECONDS
    while _info(drive):
        if time.monotonic() > deadline:
            cause = failure or "the Pico did not restart"
            raise OracleError(f"Copying to {drive} failed: {cause}. The score is safe; try again.")
        time.sleep(0.1)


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
