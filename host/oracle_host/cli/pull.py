"""`oracle pull`."""

from typing import Annotated

import typer

from oracle_host.cli.options import ArchiveOption, JsonOption, PortOption, examples
from oracle_host.cli.output import counted, print_result, say
from oracle_host.cli.records import connected, decision_line, print_health, say_questions
from oracle_host.errors import UNHEALTHY_EXIT_CODE

app = typer.Typer()


@app.command(epilog=examples("oracle pull", "oracle pull --port socket://127.0.0.1:7777"))
def pull(
    port: PortOption = None,
    archive: ArchiveOption = None,
    trust_date: Annotated[
        bool,
        typer.Option(
            "--trust-date",
            help="This computer's date is right: set the table's clock by it, and correct the "
            "dates that the table got wrong.",
        ),
    ] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Exit with code 4 if the table needs attention.")
    ] = False,
    json: JsonOption = False,
) -> None:
    """Copy the table's new games to the archive, and show its health."""
    with connected(port) as table:
        done = table.pull(archive, trust_date)
    details = done.details
    say(f"Archive: {done.archive}")
    if details.is_first and details.status.pico == done.table:
        say("This Pico is new to that archive. If it replaces another, run `oracle restore`.")
    if done.redated_games:
        say(f"Corrected or removed the wrong dates of {counted(done.redated_games, 'game')}.")
    if details.repeats:
        say(f"{counted(details.repeats, 'game')} reused an archived game's number. All are kept.")
    for decision in details.decisions:
        say(decision_line(decision))
    say_questions(done.questions)
    if json:
        print_result(done)
    else:
        table_name = f"{done.name} ({done.table})" if done.name else done.table
        print(f"Pulled {counted(done.new_games, 'new game')} from table {table_name}.")
        for gap in done.missed:
            print(
                f"Games {gap.first:,} to {gap.last:,} were overwritten or damaged before this pull."
            )
        print_health(done.problems)
    if check and done.problems:
        raise typer.Exit(UNHEALTHY_EXIT_CODE)
