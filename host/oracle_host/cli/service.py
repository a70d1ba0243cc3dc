"""`oracle restore` and `oracle selftest`."""

import sys
import time
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from oracle_host.cli.options import ArchiveOption, JsonOption, PortOption, YesOption, examples
from oracle_host.cli.output import confirm, print_json, progress, say
from oracle_host.cli.records import decision_line, say_questions, say_upgraded
from oracle_host.errors import BadInputError
from oracle_host.link.table_id import spelled

if TYPE_CHECKING:
    from oracle_host.link.connection import Connection
    from oracle_host.technician.restore import Proposal

app = typer.Typer()

LIGHT_SHOW_SECONDS = 32


@app.command(epilog=examples("oracle restore", "oracle restore --player 0 --machine 0"))
def restore(
    player: Annotated[int | None, typer.Option(min=0, metavar="N", help="Player's points.")] = None,
    machine: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Machine's points.")
    ] = None,
    table: Annotated[
        str | None,
        typer.Option(
            metavar="ID", help="The table that this Pico replaces: its name or id in the archive."
        ),
    ] = None,
    own_games: Annotated[
        Literal["visitors", "bench"] | None,
        typer.Option(
            help="For a replacement Pico that already has games: `visitors` keeps their points, "
            "and `bench` treats them as tests."
        ),
    ] = None,
    port: PortOption = None,
    archive: ArchiveOption = None,
    yes: YesOption = False,
    json: JsonOption = False,
) -> None:
    """Set the score, from the archive or to given numbers.

    With no options, it gives a replacement Pico the old one's id, score and settings, or gives a
    table back the points that it has lost. On opening day, use --player 0 --machine 0.
    """
    from oracle_host.files.places import archive_file
    from oracle_host.technician.connected import connect

    if (player is None) != (machine is None):
        raise BadInputError("Give both --player and --machine, or neither to use the archive.")
    score = None if player is None or machine is None else (player, machine)
    with connect(port, say_upgraded) as connected, progress("Pulling") as report:
        done = connected.restore(archive, table, score, own_games, partial(_ask, yes=yes), report)
    say(f"Archive: {archive_file(archive)}")
    if json:
        print_json(asdict(done))
    else:
        points = f"Player {done.player_points:,}, Machine {done.machine_points:,}"
        print(f"Table {done.table} now shows {points}.")
    for decision in done.decisions:
        say(decision_line(decision))
    say_questions(done.questions)


def _ask(proposal: "Proposal", yes: bool) -> None:
    from oracle_host.technician.restore import score_text

    now, new = proposal.seen, proposal.totals
    shown = "no score" if now.totals.score_lost else score_text(now.totals)
    say(f"Table {proposal.labels.get(now.table, now.table)} shows {shown}.")
    if proposal.changes_id:
        label = proposal.labels.get(spelled(new.table), spelled(new.table))
        say(f"It will carry on as table {label}, from game {new.next_game:,}.")
        say("It also takes that table's name and settings.")
        if now.totals.next_game > 1 and not now.totals.score_lost:
            say(f"If that is a mistake, `oracle restore --table {now.table}` changes it back.")
        if proposal.drops_points:
            say("Its own points will be dropped. To keep them, add `--own-games visitors`.")
    elif not (new.player_points or new.machine_points) and new.next_game > 1:
        say("The games so far will become bench games, which the report leaves out.")
    confirm(f"Set it to {score_text(new)}?", yes)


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
    from oracle_host.link import requests

    deadline = time.monotonic() + LIGHT_SHOW_SECONDS
    while time.monotonic() < deadline:
        held = zip(requests.SWITCHES, requests.status(link).held, strict=True)
        line = "   ".join(f"{name}: {'DOWN' if down else 'up  '}" for name, down in held)
        print(f"\r{line}", end="", file=sys.stderr, flush=True)
        time.sleep(0.05)
    say("")
