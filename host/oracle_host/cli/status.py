"""`oracle status`."""

from typing import TYPE_CHECKING

import typer

from oracle.settings import KEYS, default
from oracle_host.cli.options import ArchiveOption, JsonOption, PortOption, examples
from oracle_host.cli.output import print_result, say
from oracle_host.cli.records import connected, print_health
from oracle_host.errors import UNHEALTHY_EXIT_CODE

if TYPE_CHECKING:
    from oracle_host.technician.status import TableStatus

app = typer.Typer()

_CLOCK = {
    "set": "set",
    "unset": "not set",
    "failed": "not answering",
    "absent": "none fitted, so only games since power-on get dates",
}


@app.command(epilog=examples("oracle status", "oracle status --port socket://127.0.0.1:7777"))
def status(
    port: PortOption = None, archive: ArchiveOption = None, json: JsonOption = False
) -> None:
    """Show the table's score and health. The exit code is 4 if it needs attention."""
    with connected(port) as table:
        now = table.status(archive)
    if archive and not archive.exists():
        say(f"There is no archive at {archive} yet, so every game counts as unpulled.")
    if json:
        print_result(now)
    else:
        _print(now)
    if now.problems:
        raise typer.Exit(UNHEALTHY_EXIT_CODE)


def _print(now: "TableStatus") -> None:
    score = "unknown"
    if now.player_points is not None:
        score = f"Player {now.player_points:,}, Machine {now.machine_points:,}"
    fault = now.restarted_by or "none"
    if now.last_fault and now.restarted_by in (None, now.last_fault.text):
        fault = f"{now.last_fault.text} (before game {now.last_fault.before_game:,})"
    changed = [
        f"{key}={value}"
        for key, value in now.settings.items()
        if key in KEYS and key != "NAME" and value != default(key)
    ]
    runs_on = "the virtual Pico" if now.virtual else f"CircuitPython {now.circuitpython}"
    room = f"with room for at least {now.games_until_overwrite:,} more"
    lines = {
        "Table": now.table + (" (virtual)" if now.virtual else ""),
        **({"Name": now.name} if now.name else {}),
        **({"Pico": now.pico} if now.pico != now.table else {}),
        "Score": score,
        "Games": f"{now.games:,}" + (", and one in play" if now.in_play else ""),
        "Unpulled": f"{now.unpulled_games:,}, {room}",
        "Presses": f"left {now.left_presses:,}, right {now.right_presses:,}",
        "Firmware": f"{now.firmware} on {runs_on}",
        "Clock": _CLOCK[now.clock],
        "Machine": f"{now.settings['MACHINE']}, {now.settings['GAME_LENGTH']} presses a game",
        "Settings": ", ".join(changed) or "the defaults",
        "Last fault": fault,
    }
    for label, line in lines.items():
        print(f"{label:11} {line}")
    print_health(now.problems)
