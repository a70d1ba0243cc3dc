"""Tests that need something optional skip with a reason. CI installs it, and so may not skip."""

import importlib.util
import os
import shutil
from pathlib import Path

import pytest


def _missing(reason):
    if os.environ.get("ORACLE_NO_SKIPS"):
        pytest.fail(f"{reason}, and ORACLE_NO_SKIPS is set", pytrace=False)
    pytest.skip(reason, allow_module_level=True)


def need_program(*names):
    """The path of the first of these programs that is installed."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or _missing(f"{names[0]} is not on PATH")


def need_module(name, extra):
    if importlib.util.find_spec(name) is None:
        _missing(f"{name} is not installed (pip install '.[{extra}]')")


def need_path(variable, what):
    """Something that no registry serves, so that even CI may lack it."""
    if not os.environ.get(variable):
        pytest.skip(f"set {variable} to {what}", allow_module_level=True)
    return Path(os.environ[variable])


def need_recordings():
    return need_path("ORACLE_RECORDINGS", "the folder of recorded people (presses/ and digits/)")
