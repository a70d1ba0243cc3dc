"""MicroPython's WebAssembly build: one pinned npm package, fetched once and cached."""

import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from oracle_host.errors import BadInputError, OracleError
from oracle_host.files.atomic import replacing

PACKAGE = "@micropython/micropython-webassembly-pyscript@1.27.0"
FILE = "micropython-micropython-webassembly-pyscript-1.27.0.tgz"
SHA256 = "303919763c8ebfe5923b9da66226c20dce44ad72b604b225fb39338ea15367af"
_PATIENCE_SECONDS = 60


def cached_file() -> Path:
    return user_cache_path("aaronson-oracle", appauthor=False) / FILE


def package(given: Path | None = None) -> Path:
    """The Windows zip has it beside this module. A file that is given is cached too."""
    if given:
        return _keep(given)
    for path in (Path(__file__).with_name(FILE), cached_file()):
        if _is_pinned(path):
            return path
    with tempfile.TemporaryDirectory() as folder:
        try:
            command = [shutil.which("npm") or "npm", "pack", "--fetch-retries=0", PACKAGE]
            subprocess.run(
                command, cwd=folder, check=True, capture_output=True, timeout=_PATIENCE_SECONDS
            )
        except (OSError, subprocess.SubprocessError) as error:
            cause = "is not installed" if isinstance(error, OSError) else "could not fetch it"
            raise OracleError(
                f"The page needs MicroPython, and npm {cause}. On a computer with npm and a "
                f"network, run `npm pack {PACKAGE}`. Then give --runtime {FILE}."
            ) from None
        return _keep(Path(folder, FILE))


def unpacked(path: Path) -> tuple[str, bytes]:
    """The JavaScript and the WebAssembly."""
    with tarfile.open(path) as tar:
        script, wasm = (tar.extractfile(f"package/micropython.{kind}") for kind in ("mjs", "wasm"))
        assert script and wasm
        return script.read().decode(), wasm.read()


def _is_pinned(path: Path) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == SHA256


def _keep(path: Path) -> Path:
    if not _is_pinned(path):
        fault = "is another file, or is damaged" if path.exists() else "does not exist"
        raise BadInputError(f"{path} {fault}. Give the {FILE} that `npm pack {PACKAGE}` writes.")
    cached_file().parent.mkdir(parents=True, exist_ok=True)
    with replacing(cached_file()) as draft:
        shutil.copyfile(path, draft)
    return cached_file()
