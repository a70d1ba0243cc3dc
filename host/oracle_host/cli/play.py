"""`oracle play`."""

from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from oracle import settings
from oracle_host.cli.artwork import WordsOption
from oracle_host.cli.options import examples
from oracle_host.cli.output import say
from oracle_host.cli.web import ThemeOption
from oracle_host.errors import BadInputError
from oracle_host.files import places

app = typer.Typer()


def _choices(key: str) -> str:
    return ", ".join(settings.WORDS[key][0])


@app.command(
    epilog=examples(
        "oracle play",
        "oracle play --machine shannon --layout desk",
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
    settings_file: Annotated[
        Path | None,
        typer.Option("--settings", metavar="FILE", help="A settings.toml to try, for this run."),
    ] = None,
    crowd: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A crowd table from `oracle fit`, for this run."),
    ] = None,
    words: WordsOption = None,
    theme: ThemeOption = None,
) -> None:
    """Play the virtual table in your browser.

    It runs the Pico's own firmware. Other commands reach it with --port and the socket:// address
    that it prints.
    """
    import webbrowser

    from oracle_host.exhibit.language import read_languages
    from oracle_host.exhibit.theme import read_theme
    from oracle_host.files.crowd import load_crowd
    from oracle_host.files.settings import read_settings
    from oracle_host.virtual.browser import session

    values = read_settings(settings_file) if settings_file else {}
    for key, value in (("MACHINE", machine), ("LAYOUT", layout)):
        if value is not None:
            values[key] = _chosen(key, value)
    languages = read_languages(words or ())
    folder = places.virtual_state_folder(state)

    def announce(page_url: str, socket_url: str) -> None:
        print(f"Page: {page_url}\nPort: {socket_url}", flush=True)
        say(f"The score is kept in {folder}. Press Ctrl-C to stop.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(page_url,), daemon=True).start()

    session.run(
        folder,
        values,
        load_crowd(crowd) if crowd else b"",
        announce,
        languages,
        read_theme(theme) if theme else None,
    )


def _chosen(key: str, value: str) -> str:
    try:
        return settings.parse(key, value)
    except ValueError:
        raise BadInputError(
            f"There is no {key.lower()} called {value!r}. Choose one of {_choices(key)}."
        ) from None
