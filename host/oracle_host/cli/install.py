"""`oracle install`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oracle_host.cli.options import (
    ArchiveOption,
    CrowdOption,
    JsonOption,
    PortOption,
    SettingsOption,
    WordsOption,
    YesOption,
    examples,
)
from oracle_host.cli.output import confirm, print_result, progress, say
from oracle_host.cli.records import say_questions
from oracle_host.errors import BadInputError

if TYPE_CHECKING:
    from oracle_host.technician.restore import Restored

app = typer.Typer()


@app.command(
    epilog=examples(
        "oracle install --circuitpython circuitpython.uf2",
        "oracle install --circuitpython circuitpython.uf2 --words fr --words en",
        'oracle install --circuitpython circuitpython.uf2 --table "East hall"',
        "oracle install --circuitpython circuitpython.uf2 --settings desk.toml --output table.uf2",
    )
)
def install(
    context: typer.Context,
    circuitpython: Annotated[
        Path,
        typer.Option(
            metavar="UF2", help="The file of CircuitPython 10.0.3, from circuitpython.org."
        ),
    ],
    settings: SettingsOption = None,
    crowd: CrowdOption = None,
    words: WordsOption = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="UF2",
            help="Write a file to drop on a Pico later, instead of installing now.",
        ),
    ] = None,
    fresh: Annotated[
        bool,
        typer.Option(
            "--fresh", help="Reset the settings, language and crowd table. The score is kept."
        ),
    ] = False,
    table: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Take this table's settings, language and crowd table from the archive. "
            "A blank Pico also takes its score.",
        ),
    ] = None,
    drive: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The Pico's RPI-RP2 drive, if it is not found automatically."
        ),
    ] = None,
    port: PortOption = None,
    archive: ArchiveOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Put the firmware on a Pico, keeping its score and settings."""
    from oracle_host.install.procedure import Installer, Operator

    pulling = context.with_resource(progress("Pulling"))
    operator = Operator(say, partial(confirm, yes=yes), pulling, _say_restored)
    installer = Installer(
        circuitpython, settings, crowd, archive, operator, words or (), table, fresh
    )
    if output:
        if port or drive:
            raise BadInputError(
                "--output only writes a file, and does not connect to a table. "
                "Leave out --port and --drive."
            )
        written = installer.write(output)
        if as_json:
            print_result(written)
        drop = "Drop it on the RPI-RP2 drive of a Pico plugged in with BOOTSEL held."
        taken = "The Pico has taken the file and restarted."
        say(taken if written.taken_by_pico else f"Wrote {output}. {drop}")
        say("If that Pico replaces another, run `oracle restore` once it is fitted.")
        return
    done = installer.flash(port, drive)
    if as_json:
        print_result(done)
    else:
        print(
            f"Table {done.table} runs firmware {done.firmware} on CircuitPython "
            f"{done.circuitpython}. Player {done.player_points:,}, Machine {done.machine_points:,}"
            + (", as before." if done.score_checked else ".")
        )
    if done.may_need_restore:
        say("If this Pico replaces another, run `oracle restore` now.")


def _say_restored(restored: "Restored") -> None:
    say(f"This Pico now continues table {restored.table}, with its score.")
    say_questions(restored.questions)
