"""Builds dist/aaronson-oracle-VERSION-windows.zip, on any system that has micromamba, uv and npm.

python -m tools.windows.build
"""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from oracle import VERSION
from oracle_host.virtual.browser import runtime
from tools.windows import contents
from tools.windows.licences import licences

CHECKOUT = Path(__file__).resolve().parents[2]
ZIP = CHECKOUT / "dist" / f"aaronson-oracle-{VERSION}-windows.zip"
FILES = Path(__file__).with_name("files")
# With this file beside it, Python ignores the laptop's registry, variables and other Pythons.
SEARCH_PATH_FILE = "python._pth"
SEARCH_PATH = ("DLLs", "Lib", "Lib/site-packages", ".")


def build() -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        conda, folder = Path(scratch, "conda"), Path(scratch, "zip")
        program, packages = folder / "program", folder / "program/Lib/site-packages"
        _add_python(conda, program)
        left_out = Path(scratch, "left-out.txt")
        left_out.write_text("\n".join(contents.LEFT_OUT_PACKAGES), encoding="utf-8")
        ours = ("--reinstall-package", "aaronson-oracle", CHECKOUT)  # never an earlier build
        install_for_windows(packages, "--excludes", left_out, *ours)
        shutil.copy(runtime.package(), packages / "oracle_host/virtual/browser")
        _write_text(folder / "Licences.txt", licences(conda, program, packages))
        _remove(packages, [*contents.LEFT_OUT_OF_PACKAGES, "*.dist-info/direct_url.json"])
        _write_text(program / SEARCH_PATH_FILE, "\n".join(SEARCH_PATH))
        for path in FILES.rglob("*.*"):
            if path.suffix != ".pyc":
                _write_text(folder / path.relative_to(FILES), path.read_text(encoding="utf-8"))
        _pack(folder)
    return ZIP


def install_for_windows(target: Path, *requirements: str | Path) -> None:
    system = ("--python-platform", "windows", "--python-version", contents.PYTHON)
    options = ("--quiet", "--only-binary", ":all:", "--no-binary", "aaronson-oracle")
    pins = ("--constraints", "constraints.txt", "--link-mode", "copy", "--target", target)
    uv = (sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable)
    subprocess.run([*uv, *system, *options, *pins, *requirements], cwd=CHECKOUT, check=True)


def _add_python(conda: Path, program: Path) -> None:
    if not shutil.which("micromamba"):
        sys.exit("Python for Windows comes from conda-forge. Install micromamba, and try again.")
    source = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    create = ("micromamba", "create", "--yes", "--quiet", "--no-pyc", "--prefix", conda)
    subprocess.run([*create, *source, f"python={contents.PYTHON}"], check=True)
    for path in (path for pattern in contents.FROM_PYTHON for path in conda.glob(pattern)):
        copy = program / path.relative_to(conda)
        copy.parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if path.is_dir() else shutil.copy)(path, copy)
    for name in contents.FROM_PYTHONS_LIBRARIES:
        shutil.copy(conda / "Library/bin" / name, program)
    _remove(program, contents.LEFT_OUT_OF_PYTHON)


def _remove(folder: Path, patterns: Iterable[str]) -> None:
    for pattern in patterns:
        for path in sorted(folder.glob(pattern), reverse=True):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _write_text(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\r\n")


def _pack(folder: Path) -> None:
    """The zip has no top folder, because Windows' Extract All makes one."""
    ZIP.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(ZIP, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            packed.write(path, path.relative_to(folder))


def describe(path: Path) -> str:
    with zipfile.ZipFile(path) as packed:
        sizes = [entry.file_size for entry in packed.infolist()]
    return (
        f"{path}: {path.stat().st_size / 1e6:.0f} MB, "
        f"or {sum(sizes) / 1e6:.0f} MB in {len(sizes):,} files when extracted."
    )


if __name__ == "__main__":
    print(describe(build()))
