"""The table's UF2: CircuitPython and the drive, and never `nvm` or the slots."""

from collections.abc import Mapping

from oracle.drive import CROWD_FILE, WORDS_FILE
from oracle_host.files.firmware import code_files
from oracle_host.files.settings import settings_text
from oracle_host.install import fat12, uf2
from oracle_host.install.compiler import compiled

# CircuitPython rewrites this at its first start unless it cannot, and a cut then can lose code.py.
_BOOT_LOG = "boot_out.txt"
# CircuitPython takes a reset in its first second as a request for safe mode, so a flicker of the
# mains could leave the table dark. Versions that know this setting skip that wait.
_NO_SAFE_MODE_WAIT = uf2.SAFE_MODE_DELAY + b" = 0\n"  # the number must not be in quotes
# In the UF2 of every release: the drive's serial number and label, in its boot sector.
MARK = rb"LCROCIRCUITPY  FAT12"


def drive_files(settings: Mapping[str, str], crowd: bytes, words: bytes = b"") -> dict[str, bytes]:
    toml = _NO_SAFE_MODE_WAIT + settings_text(settings)
    files = {**compiled(code_files()), "/settings.toml": toml, f"/{_BOOT_LOG}": b""}
    optional = {CROWD_FILE: crowd, WORDS_FILE: words}
    return files | {name: data for name, data in optional.items() if data}


def table_uf2(circuitpython: uf2.CircuitPython, files: Mapping[str, bytes]) -> bytes:
    drive = fat12.build(files, read_only=frozenset([_BOOT_LOG]))
    return uf2.encode({0: circuitpython.image, uf2.DRIVE_OFFSET: drive})
