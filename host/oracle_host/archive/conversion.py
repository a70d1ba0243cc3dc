"""Who is told while an older archive is converted, which anything that opens one may have to do."""

from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple


class Watcher(NamedTuple):
    progress: Callable[[int, int], None] = lambda done, total: None
    on_backup: Callable[[Path], None] = lambda old_archive: None


_NOBODY = Watcher()
watcher = ContextVar("watcher", default=_NOBODY)
