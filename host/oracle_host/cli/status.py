"""`oracle status`."""

from contextlib import nullcontext
from dataclasses import asdict
from typing import Any

import typer

from oracle_host.cli.options import ArchiveOption, JsonOption, PortOption, examples
from oracle_host.cli.output import print_json, say
from oracle_host.cli.records import opened_archive
from oracle_host.errors import UNHEALTHY_EXIT_CODE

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
    """Show the table's score and health. Exits 4 if it needs attention."""
    from oracle_host.files.places import archive_file
    from oracle_host.link import requests
    from oracle_host.link.connection import connect
    from oracle_host.technician.health import examine

    with connect(port) as link:
        now, settings = requests.status(link), requests.settings(link)
    path = archive_file(archive)
    if archive and not path.exists():
        say(f"There is no archive at {path} yet, so every game counts as unpulled.")
    with opened_archive(path, create=True) if path.exists() else nullcontext() as opened:
        health = examine(now, settings, opened)
    totals = now.totals
    fault = now.fault and {
        "before_game": now.fault.number,
        "text": now.fault.data.decode(errors="replace"),
    }
    facts = {
        "table": now.table,
        "virtual": now.virtual,
        "player_points": None if totals.score_lost else totals.player_points,
        "machine_points": None if totals.score_lost else totals.machine_points,
        "games": now.next_to_end - 1,
        "in_play": bool(now.in_play),
        "left_presses": totals.left_presses,
        "right_presses": totals.right_presses,
        "firmware": now.firmware,
        "circuitpython": now.circuitpython,
        "uptime_seconds": now.uptime,
        "free_heap": None if now.virtual else now.free_heap,
        "clock": now.clock,
        "settings": dict(sorted(settings.items())),
        "bad_settings": now.bad_settings,
        "last_fault": fault,
        "restarted_by": now.restarted_by or None,
        "healthy": not health.problems,
        **asdict(health),
    }
    if json:
        print_json(facts)
    else:
        _print(facts)
    if health.problems:
        raise typer.Exit(UNHEALTHY_EXIT_CODE)


def _print(facts: dict[str, Any]) -> None:
    settings, fault = facts["settings"], facts["last_fault"]
    readable = facts["player_points"] is not None
    runs_on = "the virtual Pico" if facts["virtual"] else "CircuitPython {circuitpython}"
    lines = {
        "Table": "{table}" + (" (virtual)" if facts["virtual"] else ""),
        "Score": "Player {player_points:,}, Machine {machine_points:,}" if readable else "unknown",
        "Games": "{games:,}" + (", and one in play" if facts["in_play"] else ""),
        "Unpulled": "{unpulled_games:,}, with room for at least {games_until_overwrite:,} more",
        "Presses": "left {left_presses:,}, right {right_presses:,}",
        "Firmware": "{firmware} on " + runs_on,
        "Clock": _CLOCK[facts["clock"]],
    }
    lines = {label: line.format(**facts) for label, line in lines.items()}
    lines["Machine"] = f"{settings['MACHINE']}, {settings['GAME_LENGTH']} presses a game"
    lines["Last fault"] = facts["restarted_by"] or "none"
    if fault and facts["restarted_by"] in (None, fault["text"]):
        lines["Last fault"] = f"{fault['text']} (before game {fault['before_game']:,})"
    lines["Health"] = "good" if facts["healthy"] else "needs attention"
    for label, line in lines.items():
        print(f"{label:11} {line}")
    for problem in facts["problems"]:
        print(f"  - {problem['message']}")
