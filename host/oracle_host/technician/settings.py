"""Changes a running table's settings, and hands them on to a Pico that replaces it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from oracle.settings import LIVE, default
from oracle_host.archive.pulls import Pull
from oracle_host.errors import BadInputError, OracleError
from oracle_host.files.settings import checked_setting
from oracle_host.link import requests
from oracle_host.link.connection import Connection


@dataclass(frozen=True)
class SettingsChanged:
    table: str
    pico: str
    name: str | None
    changed: dict[str, str]  # those that were given, as the table spells them
    settings: dict[str, str]  # all of them, as they now stand
    in_play: bool  # if so, all but the brightness and the name wait for the next game


def checked_changes(changes: Mapping[str, object]) -> dict[str, str]:
    checked = {key.upper(): checked_setting(key.upper(), value) for key, value in changes.items()}
    if not checked:
        raise BadInputError("No setting was given. Give one, such as BRIGHTNESS=60.")
    if fixed := next((key for key in checked if key not in LIVE), None):
        raise BadInputError(
            f"{fixed} cannot change while the table runs; only {', '.join(LIVE)} can. "
            "Put it in a file, and run `oracle install --settings FILE --circuitpython UF2`."
        )
    return checked


def change_settings(link: Connection, changes: Mapping[str, object]) -> SettingsChanged:
    checked = checked_changes(changes)
    if not _takes_changes(link):
        raise OracleError("This table's firmware is too old for that. Run `oracle install` first.")
    requests.change_settings(link, checked)
    now, settings = requests.status(link), dict(sorted(requests.settings(link).items()))
    return SettingsChanged(
        now.table, now.pico, settings["NAME"] or None, checked, settings, bool(now.in_play)
    )


def copy_settings_from(link: Connection, replaced: Pull) -> None:
    """Copies those that were not at their defaults. The rest go back to what was installed."""
    if _takes_changes(link):
        requests.change_settings(link, {})
        theirs = json.loads(replaced.settings)
        ensure_settings(link, {k: v for k, v in theirs.items() if k in LIVE and v != default(k)})


def ensure_settings(link: Connection, wanted: Mapping[str, str]) -> None:
    now = requests.settings(link)
    if differing := {k: value for k, value in wanted.items() if k in LIVE and now[k] != value}:
        requests.change_settings(link, differing)


def _takes_changes(link: Connection) -> bool:
    """Firmware 1.0.0 does not, and it is the one release that has no NAME."""
    return "NAME" in requests.settings(link)
