"""Gathers the licence of everything in the zip into one text."""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_NOT_A_TEXT = (".docx", ".rtf", ".py", ".pyi")
# Its compiler and its build for browsers both come without their licence.
_MICROPYTHON = Path(__file__).with_name("micropython-licence.txt")


def licences(conda: Path, program: Path, packages: Path) -> str:
    parts = [*_of_python_packages(packages), *_of_conda_packages(conda, program)]
    parts.append(_part("MicroPython for WebAssembly", [_MICROPYTHON], None))
    index = [title for title, _ in parts]
    texts = [f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{text}" for title, text in parts]
    return "\n".join(
        ["This folder holds the following. Their licences follow.\n", *index, "", *texts]
    )


def _of_python_packages(packages: Path) -> Iterator[tuple[str, str]]:
    for package in sorted(distributions(path=[str(packages)]), key=lambda one: one.name.lower()):
        facts = package.metadata
        files = [packages / file for file in package.files or () if _LICENCE_FILE.search(str(file))]
        if package.name.startswith("mpy-cross"):
            files.append(_MICROPYTHON)
        stated = facts.get("License-Expression") or facts.get("License")
        yield _part(f"{package.name} {package.version}", files, stated)


def _of_conda_packages(conda: Path, program: Path) -> Iterator[tuple[str, str]]:
    """Python itself, and the libraries whose DLLs were copied beside it."""
    copied = {path.name for path in program.glob("*.dll")}
    for record in sorted(conda.glob("conda-meta/*.json")):
        package = json.loads(record.read_text(encoding="utf-8"))
        if copied & {Path(file).name for file in package["files"]}:
            files = Path(package["extracted_package_dir"], "info/licenses").rglob("*")
            yield _part(f"{package['name']} {package['version']}", files, package["license"])


def _part(title: str, files: Iterable[Path], stated: str | None) -> tuple[str, str]:
    texts = [
        file.read_text(encoding="utf-8", errors="replace")
        for file in sorted(files)
        if file.is_file() and file.suffix.lower() not in _NOT_A_TEXT
    ]
    if not (texts or stated):
        raise SystemExit(f"{title} states no licence, so it cannot go in the zip.")
    return title, "\n".join(texts or [f"Licence: {stated}\n"])
