"""Every name, flag, JSON key and CSV column that a release promised is still there."""

import importlib.util
import json
import pickle
import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from oracle_host._moved import MOVES, new_name
from tests.support.tiers import need_module
from tools import record_interface as today

PROMISES = {
    path.parent.name: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).parent.glob("*/interface.json"))
}
MODULES = [(release, name) for release, kept in PROMISES.items() for name in kept["modules"]]
NEEDS_JAX = ("oracle_host.lab.training.",)
each_release = pytest.mark.parametrize("promised", PROMISES.values(), ids=PROMISES)


def takes_the_same_calls(old, new):
    """Whether every call that suited the `old` arguments suits the `new` ones."""
    if new is None:
        return False

    def names(written):
        return [one.rstrip("=") for one in written if one != "*"]

    def positional(written):
        stars = [at for at, one in enumerate(written) if one.startswith("*")]
        return names(written[: min(stars, default=len(written))])

    def required(written):
        return {one for one in written if not one.endswith("=") and not one.startswith("*")}

    return (
        positional(new)[: len(positional(old))] == positional(old)
        and set(names(old)) <= set(names(new))
        and required(new) <= required(old)
    )


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("a b=", "a b= c=", True),
        ("a * b", "a b= * c=", True),
        ("a b=", "a b", False),
        ("a b", "b a", False),
        ("a", "a b", False),
        ("a b", "a * b", False),
        ("a * b=", "a * c=", False),
    ],
)
def test_which_changes_of_arguments_break_a_caller(old, new, same):
    assert takes_the_same_calls(old.split(), new.split()) == same


@pytest.mark.parametrize(("release", "module_name"), MODULES)
def test_a_module_keeps_its_names_and_their_arguments(release, module_name):
    if module_name.startswith(NEEDS_JAX):
        need_module("jax", "train")
    with today.made_up_hardware():
        module = import_module(module_name)
    broken = []
    for name, old in PROMISES[release]["modules"][module_name].items():
        outer, _, member = name.partition(".")
        value = getattr(module, outer, None)
        if not hasattr(module, outer) or (
            member and not hasattr(value, member) and member not in today.members(value)
        ):
            broken.append(f"{name} is gone")
            continue
        new = today.arguments(getattr(value, member, None) if member else value)
        if old is not None and not takes_the_same_calls(old, new):
            broken.append(f"{name} took {old}, and now takes {new}")
    assert not broken


@each_release
def test_commands_keep_their_flags(promised):
    commands = today.commands()
    for command, flags in promised["commands"].items():
        assert set(flags) <= set(commands[command]), command


@pytest.fixture
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    today.write_samples()


def lost_keys(commands, port=None):
    lost = {one: set(keys) - set(today.json_keys(one, port)) for one, keys in commands.items()}
    return {command: keys for command, keys in lost.items() if keys}


@each_release
def test_commands_on_files_keep_their_json_keys_and_csv_columns(promised, samples):
    commands = {one: keys for one, keys in promised["json_keys"].items() if one != today.TRAINING}
    assert not lost_keys(commands)
    for name, columns in promised["csv_columns"].items():
        assert [one for one in today.csv_columns(name) if one in columns] == columns, name


@each_release
def test_commands_on_a_table_keep_their_json_keys(promised, samples):
    with today.virtual_table() as port:
        assert not lost_keys(promised["table_json_keys"], port)


@each_release
def test_training_keeps_its_json_keys(promised, samples):
    need_module("jax", "train")
    assert not lost_keys({today.TRAINING: promised["json_keys"][today.TRAINING]})


@pytest.mark.parametrize("old", sorted({name for _, name in MODULES if new_name(name)}))
def test_an_old_path_gives_the_very_same_module(old):
    module, (parent, _, last) = import_module(old), old.rpartition(".")
    assert module is import_module(new_name(old))
    assert module is getattr(import_module(parent), last)
    assert module.__name__ == module.__spec__.name != old


def test_every_move_is_of_a_released_module():
    assert {f"oracle_host.{old}" for old in MOVES} <= {name for _, name in MODULES}


def test_old_paths_suit_pythons_own_tools_in_a_new_process():
    program = """
import importlib.util, pkgutil, runpy
assert importlib.util.find_spec("oracle_host.pull").origin.endswith("pull.py")
assert importlib.util.find_spec("oracle_host.play").submodule_search_locations
assert b"<html" in pkgutil.get_data("oracle_host.play", "page/index.html")
assert "spelled" in runpy.run_module("oracle_host.table_id")
from oracle_host.play.state import State
import oracle_host.virtual.browser.state as state
assert state.State is State
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_pickle_that_names_an_old_path_loads():
    assert pickle.loads(b"coracle_host.play.state\nState\n.") is pkgutil.resolve_name(
        "oracle_host.virtual.browser.state:State"
    )


def test_a_module_that_never_existed_is_not_found_under_an_old_package():
    assert importlib.util.find_spec("oracle_host.play.nothing") is None
    with pytest.raises(ModuleNotFoundError, match=r"oracle_host\.play\.nothing"):
        import_module("oracle_host.play.nothing")
