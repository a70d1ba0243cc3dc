"""oracle export and oracle report."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from oracle_host.cli.options import ArchiveOption, JsonOption, ThemeOption, examples
from oracle_host.cli.output import counted, print_result, progress, say
from oracle_host.cli.records import say_questions

app = typer.Typer()

EXCEL_ROWS = 1_048_576

SinceOption = Annotated[
    str | None,
    typer.Option(
        "--since", metavar="DATE", help="Only games from this day on, such as 2027-03-01."
    ),
]
UntilOption = Annotated[
    str | None,
    typer.Option("--until", metavar="DATE", help="Only games up to and including this day."),
]
TableOption = Annotated[
    str | None,
    typer.Option(
        "--table", metavar="NAME", help="Only this table: its name, or the start of its id."
    ),
]
TimezoneOption = Annotated[
    str | None,
    typer.Option(
        "--timezone",
        metavar="ZONE",
        help="The time zone, such as Europe/Oslo. Default: this computer's.",
    ),
]


@app.command(
    epilog=examples(
        "oracle export games/", "oracle export march/ --since 2027-03-01 --until 2027-03-31"
    )
)
def export(
    folder: Annotated[
        Path,
        typer.Argument(metavar="DIR", help="The folder to write to. It is created if need be."),
    ],
    archive: ArchiveOption = None,
    since: SinceOption = None,
    until: UntilOption = None,
    table: TableOption = None,
    timezone: TimezoneOption = None,
    games_only: Annotated[
        bool, typer.Option("--games-only", help="Skip presses.csv, which is far larger.")
    ] = False,
    json: JsonOption = False,
) -> None:
    """Write the archive's games as games.csv and presses.csv."""
    from oracle_host.curator import commands
    from oracle_host.curator.export import PRESSES_FILE

    with progress("Exporting") as advance:
        done = commands.export(folder, archive, since, until, table, timezone, games_only, advance)
    files, presses_file = done.files, folder / PRESSES_FILE
    if json:
        print_result(done)
    say(f"Wrote {counted(done.games, 'game')} to {' and '.join(files)}.")
    if done.virtual_games:
        say(f"That includes {counted(done.virtual_games, 'virtual game')}, marked as such.")
    if done.bench_games:
        say(f"That includes {counted(done.bench_games, 'test game')}, marked in the bench column.")
    if done.undated_left_out:
        say(f"Left out {counted(done.undated_left_out, 'game')} with no date.")
    if done.unexplained_games:
        say(
            f"decided_by is empty for {counted(done.unexplained_games, 'game')} "
            "whose crowd table was never pulled."
        )
    if games_only and presses_file.exists():
        say(f"{presses_file} is from an earlier export.")
    if (done.games if games_only else done.presses) >= EXCEL_ROWS:
        say(f"{files[-1]} has more rows than Excel can show. For Excel, narrow it with --since.")


@app.command(
    epilog=examples(
        "oracle report -o report.html",
        'oracle report -o report.html --theme museum.toml --title "Can you pass for a coin?"',
        "oracle report -o 2027.html --since 2027-01-01 --until 2027-12-31 --exclude-flagged",
    )
)
def report(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The HTML file to write.")
    ],
    archive: ArchiveOption = None,
    since: SinceOption = None,
    until: UntilOption = None,
    table: TableOption = None,
    timezone: TimezoneOption = None,
    exclude_flagged: Annotated[
        bool,
        typer.Option(
            "--exclude-flagged",
            help="Leave out games that were mashed (very fast, or one pattern repeated) "
            "or coached (too good to be luck).",
        ),
    ] = False,
    title: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="The heading. Default: the exhibit's name."),
    ] = None,
    words: Annotated[
        str | None,
        typer.Option(metavar="LANG_OR_FILE", help="A language file to take that name from."),
    ] = None,
    theme: ThemeOption = None,
    json: JsonOption = False,
) -> None:
    """Write the curator's report, as one page that opens offline."""
    from oracle_host.curator import commands

    gc.set_threshold(20_000)  # above a batch's rows, which would each time set off a collection
    with progress("Reporting") as advance:
        done = commands.report(
            *(output, archive, since, until, table, timezone, exclude_flagged),
            *(advance, title, words, theme),
        )
    compiled = done.details
    if json:
        print_result(done)
    say(f"Wrote a report of {counted(done.games, 'game')} to {output}.")
    if compiled.virtual:
        say("These games are from a virtual table, so the report carries a warning.")
    if compiled.left_out.virtual:
        games_left_out = counted(compiled.left_out.virtual, "virtual game")
        say(f"Left out {games_left_out}. To report on a virtual table, name it with --table.")
    if compiled.left_out.bench:
        games_left_out = counted(compiled.left_out.bench, "test game")
        say(f"Left out {games_left_out}. `oracle decide list` says why, and how to undo that.")
    if compiled.left_out.undated:
        say(f"Left out {counted(compiled.left_out.undated, 'game')} with no date.")
    if not done.reconciled:
        say("The score and the games do not agree. Run `oracle verify`.")
    say_questions(compiled.accounts.questions)
