"""Writes tests/releases/VERSION/interface.json: what programs written for a release may rely on.

python tools/record_interface.py

It describes whichever release is on PYTHONPATH, so it imports nothing else from this checkout.
tests/releases/test_interface.py describes today's code in the same way, and compares.
"""

import ast
import csv
import gzip
import inspect
import io
import json
import pkgutil
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout, suppress
from importlib import import_module
from pathlib import Path
from random import Random
from unittest.mock import MagicMock

import click
import typer

import oracle
from oracle_host.cli.main import app, main

RELEASES = Path(__file__).resolve().parents[1] / "tests" / "releases"
SAMPLES = RELEASES / "1.0.0"
PRIVATE_PACKAGES = ("oracle.display.", "oracle_host.cli.")
API = "oracle_host.api"
ENTRY_POINT = "oracle_host.cli.main"
HARDWARE = (
    *("alarm", "board", "busio", "digitalio", "microcontroller", "neopixel", "pwmio"),
    *("storage", "supervisor", "usb_cdc", "watchdog"),
)
ON_THE_TABLE = (
    "status",
    "pull",
    "restore --player 1 --machine 2 --yes",
    "set SOUND=off",
    "selftest",
)
ON_FILES = (
    "verify",
    "decide list",
    "export export",
    "report -o report.html",
    "score presses.csv",
    "duel notebook coin --games 40 --plays 20",
    "fit presses.csv -o crowd.json",
    "lab measure presses.csv --compare group --csv presses-measured.csv",
    "lab measure digits.csv --each-sequence --csv digits-measured.csv",
    "lab judge presses.csv",
    "lab explain digits.csv",
    "lab scan padding.txt",
    "lab identify digits.csv --known digits.csv",
)
TRAINING = "lab train presses.csv -o weights --steps 2 --folds 2"
WITH_AN_ARCHIVE = ("status", "pull", "restore", "set", "verify", "decide", "export", "report")
CSV_FILES = (
    "export/games.csv",
    "export/presses.csv",
    "presses-measured.csv",
    "digits-measured.csv",
)


@contextmanager
def made_up_hardware() -> Iterator[None]:
    """Lets `oracle.board` be imported on a computer."""
    absent = [name for name in HARDWARE if name not in sys.modules]
    sys.modules.update({name: MagicMock() for name in absent})
    try:
        yield
    finally:
        for name in absent:
            del sys.modules[name]


def public_modules() -> Iterator[str]:
    if oracle.VERSION != "1.0.0":
        yield API  # later releases promise no other new names
        return
    for package in ("oracle", "oracle_host"):
        yield package
        for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            if "._" not in found.name and not f"{found.name}.".startswith(PRIVATE_PACKAGES):
                yield found.name


def public_names(module_name: str) -> dict[str, list[str] | None]:
    """Each name that the module defines, with `Class.member`, and the arguments of each."""
    module, names = import_module(module_name), {}
    for name in _defined(ast.parse(Path(module.__file__).read_bytes()), module):
        value = getattr(module, name)
        names[name] = arguments(value)
        if inspect.isclass(value) and module_name in (value.__module__, API):
            for member in sorted(members(value)):
                names[f"{name}.{member}"] = arguments(getattr(value, member, None))
    return names


def _defined(tree: ast.Module, module: object) -> Iterator[str]:
    for statement in tree.body:
        match statement:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names = [name]
            case ast.Assign() | ast.AnnAssign():
                names = [node.id for node in _stored(statement, ast.Name)]
            case ast.ImportFrom(_, aliases):
                exported = getattr(module, "__all__", ())
                names = [alias.name for alias in aliases if alias.name in exported]
            case _:
                names = []
        for name in names:
            if hasattr(module, name) and not name.startswith("_") and name != "TYPE_CHECKING":
                yield name


def _stored(tree: ast.AST, kind: type) -> list:
    return [n for n in ast.walk(tree) if isinstance(n, kind) and isinstance(n.ctx, ast.Store)]


def members(cls: type) -> set[str]:
    """Methods, class attributes, fields, and whatever its methods set on `self`."""
    names = set()
    for base in filter(_is_ours, cls.__mro__):
        names |= {*vars(base), *inspect.get_annotations(base)}
        source = ast.parse(Path(inspect.getfile(base)).read_bytes())
        for node in source.body:
            if isinstance(node, ast.ClassDef) and node.name == base.__name__:
                fields = _stored(node, ast.Attribute)
                names |= {field.attr for field in fields if ast.unparse(field.value) == "self"}
    return {name for name in names if not name.startswith("_")}


def _is_ours(value: object) -> bool:
    return (getattr(value, "__module__", None) or "").partition(".")[0] in ("oracle", "oracle_host")


def arguments(value: object) -> list[str] | None:
    """As Python writes a signature, with a bare `=` for a default. None if it has none."""
    if not (callable(value) and _is_ours(value)):
        return None
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:  # an exception, which takes what Exception takes
        return None
    written = []
    for one in parameters:
        if one.kind == one.KEYWORD_ONLY and not any(w.startswith("*") for w in written):
            written.append("*")
        stars = {one.VAR_POSITIONAL: "*", one.VAR_KEYWORD: "**"}.get(one.kind, "")
        written.append(stars + one.name + ("" if one.default is one.empty else "="))
    return written


def commands(command: click.Command | None = None, name: str = "oracle") -> dict[str, list[str]]:
    """Each command's flags, and its arguments by position. `=` marks a flag that takes a value."""
    command = command or typer.main.get_command(app)
    options = [one for one in command.params if isinstance(one, click.Option)]
    flags = [
        flag + ("" if option.is_flag else "=")
        for option in options
        for flag in (*option.opts, *option.secondary_opts)
    ]
    positions = [f"argument {n + 1}" for n in range(len(command.params) - len(options))]
    found = {name: [*positions, *sorted(flags)]}
    for word, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{name} {word}")
    return found


def write_samples() -> None:
    """Made-up people, and a table and archive with some history, in the current folder."""
    for name, symbols in (("presses.csv", "LR"), ("digits.csv", "0123456789")):
        rows = [
            f"p{n // 2},{'ab'[n // 2 % 2]},{''.join(Random(n).choices(symbols, k=100))}"
            for n in range(48 if symbols == "LR" else 6)
        ]
        Path(name).write_text("\n".join(["participant,group,sequence", *rows]), encoding="utf-8")
    Path("padding.txt").write_text("7392058461730925814639570284" * 8, encoding="utf-8")
    shutil.copy(SAMPLES / "archive.sqlite", ".")
    Path("table").mkdir()
    Path("table/flash.bin").write_bytes(gzip.decompress((SAMPLES / "flash.bin.gz").read_bytes()))


@contextmanager
def virtual_table() -> Iterator[str]:
    play = [sys.executable, "-m", "oracle_host", "play", "--no-browser", "--state", "table"]
    with subprocess.Popen(play, stdout=subprocess.PIPE, text=True) as table:
        try:
            yield next(line for line in table.stdout if line.startswith("Port: ")).split()[1]
        finally:
            table.terminate()


def json_keys(command: str, port: str | None = None) -> list[str]:
    """Runs a command with --json. A key inside a list of objects reads `rows[].key`."""
    words = [*command.split(), "--json", *(["--port", port] if port else [])]
    if words[0] in WITH_AN_ARCHIVE:
        words += ["--archive", "archive.sqlite"]
    with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        main(words)
    return sorted(set(_keys(json.loads(printed.getvalue()), "")))


def _keys(value: object, path: str) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}".removeprefix(".")
            yield from _keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(inner, f"{path}[]")


def csv_columns(name: str) -> list[str]:
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return next(csv.reader(file))


def record() -> dict[str, object]:
    with made_up_hardware():
        modules = {name: public_names(name) for name in public_modules()}
    modules[ENTRY_POINT] = {"main": arguments(main)}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_samples()
        keys = {command: json_keys(command) for command in (*ON_FILES, TRAINING)}
        with virtual_table() as port:
            table_keys = {command: json_keys(command, port) for command in ON_THE_TABLE}
        columns = {name: csv_columns(name) for name in CSV_FILES}
    return {
        "modules": modules,
        "commands": commands(),
        "json_keys": keys,
        "table_json_keys": table_keys,
        "csv_columns": columns,
    }


if __name__ == "__main__":
    text = json.dumps(record(), indent=1)
    with (RELEASES / oracle.VERSION / "interface.json").open("x", encoding="utf-8") as output:
        output.write(f"{text}\n")
