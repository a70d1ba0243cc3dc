"""Checks the machine and the crowd table that a user asked for."""

from oracle_host.errors import BadInputError
from oracle_host.files.crowd import load_crowd
from oracle_host.sequences import Source


def one_of(names: tuple[str, ...], given: str) -> str:
    if given.lower() not in names:
        raise BadInputError(f"No machine is called {given!r}. Choose from {', '.join(names)}.")
    return given.lower()


def crowd_table(path: Source | None, *machines: str) -> bytes:
    if path is None:
        return b""
    if "veteran" not in machines:
        raise BadInputError("Only the veteran uses --crowd. Choose that machine, or leave it out.")
    return load_crowd(path)
