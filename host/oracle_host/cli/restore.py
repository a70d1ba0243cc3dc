"""`oracle restore`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from oracle_host.cli.options import ArchiveOption, JsonOption, PortOption, YesOption, examples
from oracle_host.cli.output import confirm, print_result, say
from oracle_host.cli.records import connected, decision_line, say_questions
from oracle_host.errors import BadInputError
from oracle_host.files.places import archive_file

if TYPE_CHECKING:
    from oracle_host.technician.restore_plan import Plan

app = typer.Typer()


@app.command(epilog=examples("oracle restore", "oracle restore --player 0 --machine 0"))
def restore(
    player: Annotated[int | None, typer.Option(min=0, metavar="N", help="Player's points.")] = None,
    machine: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Machine's points.")
    ] = None,
    table: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The table that this Pico is to serve: its name or id in the archive.",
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

    With no options, it gives a table back the points that it has lost, or has a blank Pico
    continue the archive's table. On opening day, use --player 0 --machine 0.
    """
    if (player is None) != (machine is None):
        raise BadInputError("Give both --player and --machine, or neither to use the archive.")
    score = None if player is None or machine is None else (player, machine)
    with connected(port) as pico:
        done = pico.restore(archive, table, score, own_games, partial(_ask, yes=yes))
    say(f"Archive: {archive_file(archive)}")
    if json:
        print_result(done)
    else:
        points = f"Player {done.player_points:,}, Machine {done.machine_points:,}"
        print(f"Table {done.table} now shows {points}.")
    for decision in done.decisions:
        say(decision_line(decision))
    say_questions(done.questions)
    for problem in done.problems:
        say(problem.message)


def _ask(plan: "Plan", yes: bool) -> None:
    now, left = plan.seen, plan.leaves
    shown = "no score" if now.totals.score_lost else now.score
    say(f"{f'Table {left.label}' if left else 'This Pico'} shows {shown}.")
    if plan.joins:
        say(f"It will continue table {plan.joins.label}, from game {plan.totals.next_game:,}.")
        if left and left.in_use and not (now.totals.score_lost or plan.going_back):
            say(f"If that is a mistake, `oracle restore --table {left.id}` changes it back.")
        if now.score and not (plan.own_games or plan.going_back):
            say("Its own points will not be added. To keep them, add `--own-games visitors`.")
    elif not plan.score and plan.totals.next_game > 1:
        say("The games so far will become test games, which the report leaves out.")
        say("To undo it all, restore the score above, plus any points that are won meanwhile.")
    confirm(f"Set it to {plan.score}?", yes)
