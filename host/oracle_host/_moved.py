"""Keeps the import paths of earlier releases working: an old path gives the very same module."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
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


class MovedModules:
    """A finder and a loader, as `sys.meta_path` expects."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        for old, new in MOVES.items():
            old_name = f"{__package__}.{old}"
            if name == old_name or name.startswith(f"{old_name}."):
                new_name = f"{__package__}.{new}{name.removeprefix(old_name)}"
                return ModuleSpec(name, self, loader_state=new_name)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)
