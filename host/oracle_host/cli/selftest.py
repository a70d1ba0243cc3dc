"""`oracle selftest`."""

import sys
import time
from dataclasses import asdict
from typing import TYPE_CHECKING

import typer

from oracle_host.cli.options import JsonOption, PortOption, examples
from oracle_host.cli.output import print_json, progress, say

if TYPE_CHECKING:
    from oracle_host.link.connection import Connection

app = typer.Typer()

LIGHT_SHOW_SECONDS = 32


@app.command(epilog=examples("oracle selftest"))
def selftest(port: PortOption = None, json: JsonOption = False) -> None:
    """Test the Pico's machines, then its lights and buttons."""
    from oracle_host.link import requests
    from oracle_host.link.connection import connect
    from oracle_host.technician.selftest import compare_predictors

    with connect(port) as link:
        with progress("Comparing") as report:
            comparisons = compare_predictors(link, report)
        mismatches = sum(comparison.mismatches for comparison in comparisons)
        if json:
            print_json({"mismatches": mismatches, "machines": list(map(asdict, comparisons))})
        else:
            for each in comparisons:
                print(f"{each.machine:9} {each.guesses - each.mismatches} of {each.guesses} agree")
        if mismatches:
            say("The table's machines differ from this tool's. Run `oracle install`.")
        requests.start_self_test(link)
        say("Watch the table: panel numbers, first LEDs, R G B, a sweep, the buttons, the version.")
        if sys.stderr.isatty() and not json:
            _watch_switches(link)
    if mismatches:
        raise typer.Exit(1)


def _watch_switches(link: "Connection") -> None:
    from oracle_host.archive.notes import SWITCHES
    from oracle_host.link import requests

    deadline = time.monotonic() + LIGHT_SHOW_SECONDS
    while time.monotonic() < deadline:
        held = zip(SWITCHES, requests.status(link).held, strict=True)
        line = "   ".join(f"{name}: {'DOWN' if down else 'up  '}" for name, down in held)
        print(f"\r{line}", end="", file=sys.stderr, flush=True)
        time.sleep(0.05)
    say("")
