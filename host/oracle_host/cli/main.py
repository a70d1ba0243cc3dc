"""The `oracle` command, and the one place where a failure becomes a line and an exit code."""

import errno
import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from oracle import VERSION
from oracle_host.archive.conversion import Watcher, watcher
from oracle_host.cli import (
    artwork,
    curate,
    decide,
    install,
    lab,
    machines,
    play,
    pull,
    restore,
    selftest,
    settings,
    status,
    verify,
    web,
)
from oracle_host.cli.options import examples
from oracle_host.cli.output import progress, say
from oracle_host.errors import OracleError

app = typer.Typer(
    help="The Aaronson Oracle: a museum table that guesses your next press.",
    epilog=examples("oracle play", "oracle pull", "oracle report -o report.html"),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for group in (play, web, status, pull, verify, curate, install, settings, artwork):
    app.add_typer(group.app)
for group in (restore, selftest, machines):
    app.add_typer(group.app)
app.add_typer(decide.app, name="decide")
app.add_typer(lab.app, name="lab")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"oracle {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    converting = context.with_resource(progress("Converting the archive"))
    before = watcher.set(Watcher(converting, _say_upgraded))
    context.call_on_close(lambda: watcher.reset(before))


def _say_upgraded(backup: Path) -> None:
    say(f"The archive was upgraded to this release's format. The old one is kept as {backup}.")


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe has a narrow encoding, and names in users' files may not fit it.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="oracle")
    except OracleError as error:
        say(f"oracle: {error}")
        sys.exit(error.exit_code)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        cure = "Free some space" if error.errno == errno.ENOSPC else "Check the path"
        cause = "The disk is full" if error.errno == errno.ENOSPC else error.strerror or error
        say(f"oracle: {place}{cause}. {cure}, then try again.")
        sys.exit(1)
