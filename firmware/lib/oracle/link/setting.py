"""Changes the settings of a running table. It is compiled only when it is asked for."""

from __future__ import annotations

import json

from oracle.play import PLAY
from oracle.settings import LIVE, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.link.link import Served


def change(table: Served, request: bytes) -> None:
    """Takes lines of KEY=value, or none to go back to the file. All apply, or none does."""
    settings = table.settings
    changed = dict(settings.changed) if request else {}
    for line in request.decode().split("\n") if request else ():
        key, _, text = line.partition("=")
        if key not in LIVE:
            raise ValueError(key + " cannot be set while the table runs")
        try:
            changed[key] = [parse(key, text), settings.in_file[key]]
        except ValueError:
            raise ValueError("bad value for " + key)
    stored = json.dumps(changed).encode() if changed else b""
    if stored != table.store.slots.settings:
        if table.play.phase != PLAY:
            table.store.make_ready()  # a damaged slot may be the only evidence of a lost score
        if not table.store.slots.write_settings(stored):
            raise ValueError("the table cannot save")
    settings.take_changes(stored)
    table.follow_settings()
