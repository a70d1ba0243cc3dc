"""`oracle play`."""

from dataclasses import replace
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from oracle import settings
from oracle_host.cli.options import (
    ArchiveOption,
    CrowdOption,
    SettingsOption,
    TableOption,
    ThemeOption,
    WordsOption,
    examples,
)
from oracle_host.cli.output import say
from oracle_host.files import places

app = typer.Typer()


def _choices(key: str) -> str:
    return ", ".join(settings.WORDS[key][0])


@app.command(
    epilog=examples(
        "oracle play",
        "oracle play --machine shannon --layout desk",
        'oracle play --table "East hall"',
        "oracle play --words fr --words en",
        "oracle play --state classroom --no-browser",
    )
)
def play(
    state: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Where to keep the score and games. Default: your data folder."
        ),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the page's address, but do not open it.")
    ] = False,
    machine: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"One of {_choices('MACHINE')}. Default: as last time."),
    ] = None,
    layout: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"One of {_choices('LAYOUT')}. Default: as last time."),
    ] = None,
    table: TableOption = None,
    settings_file: SettingsOption = None,
    crowd: CrowdOption = None,
    words: WordsOption = None,
    theme: ThemeOption = None,
    archive: ArchiveOption = None,
) -> None:
    """Play the virtual table in your browser.

    It runs the Pico's own firmware. Other commands reach it with --port and the socket:// address
    that it prints.
    """
    import webbrowser

    from oracle_host.exhibit.exhibit import read_exhibit
    from oracle_host.files.settings import checked_setting
    from oracle_host.virtual.browser import session

    exhibit = read_exhibit(settings_file, words, theme, crowd, table, archive)
    values = dict(exhibit.chosen)
    if table:
        values.pop("NAME", None)  # or, once this one was pulled, the name would fit two tables
    for key, value in (("MACHINE", machine), ("LAYOUT", layout)):
        if value is not None:
            values[key] = checked_setting(key, value)
    folder = places.virtual_state_folder(state)

    def announce(page_url: str, socket_url: str) -> None:
        print(f"Page: {page_url}\nPort: {socket_url}", flush=True)
        say(f"The score is kept in {folder}. Press Ctrl-C to stop.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(page_url,), daemon=True).start()

    session.run(folder, replace(exhibit, chosen=values), announce)
