"""Keeps the import paths of earlier releases working: an old path gives the very same module."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec, spec_from_file_location
from types import ModuleType

# Old name: new name. A package takes its modules with it.
MOVES = {
    "crowd": "files.crowd",
    "firmware_files": "files.firmware",
    "health": "technician.health",
    "leds": "virtual.leds",
    "places": "files.places",
    "play": "virtual.browser",
    "pull": "technician.pull",
    "replay": "machines.replay",
    "restore": "technician.restore",
    "selftest": "technician.selftest",
    "settings_file": "files.settings",
    "spreadsheet": "files.spreadsheet",
    "study": "machines",
    "table_id": "link.table_id",
    "text_files": "files.text",
    "verify": "curator.verify",
}


def new_name(name: str) -> str | None:
    """Where a module is now, or None if it has not moved. The most specific row wins."""
    for old in sorted(MOVES, key=len, reverse=True):
        old_name = f"{__package__}.{old}"
        if name == old_name or name.startswith(f"{old_name}."):
            return f"{__package__}.{MOVES[old]}{name.removeprefix(old_name)}"
    return None


class MovedModules:
    """A finder, as `sys.meta_path` expects."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        new = new_name(name)
        found = find_spec(new) if new else None
        if not (found and found.origin):
            return None
        return spec_from_file_location(name, found.origin, loader=_Alias(name, found.origin))


class _Alias(SourceFileLoader):
    """Reads the new file for `python -m` and `pkgutil`, but an import never runs it twice."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(str(new_name(self.name)))
