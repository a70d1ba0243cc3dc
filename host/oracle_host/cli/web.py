"""`oracle web`."""

from pathlib import Path
from typing import Annotated

import typer

from oracle_host.cli.artwork import WordsOption
from oracle_host.cli.options import examples
from oracle_host.cli.output import say

app = typer.Typer()

ThemeOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A theme file: your fonts, colours and logo.")
]


@app.command(
    epilog=examples(
        "oracle web -o oracle.html",
        "oracle web -o index.html --words fr --words en --theme museum.toml",
    )
)
def web(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The HTML file to write.")
    ] = Path("oracle.html"),
    settings: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The table's settings.toml. Default: the defaults."),
    ] = None,
    crowd: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A crowd table from `oracle fit`.")
    ] = None,
    words: WordsOption = None,
    theme: ThemeOption = None,
    runtime: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="MicroPython's npm package, as a .tgz. Default: fetch it once."
        ),
    ] = None,
) -> None:
    """Write the exhibit as one web page.

    The file holds the Pico's own firmware, and needs no server and no network.
    """
    from oracle_host.exhibit.exhibit import Exhibit
    from oracle_host.exhibit.language import read_languages
    from oracle_host.exhibit.theme import read_theme
    from oracle_host.files.crowd import load_crowd
    from oracle_host.files.settings import read_settings
    from oracle_host.virtual.browser.single_file import write_page

    values = read_settings(settings) if settings else {}
    exhibit = Exhibit.of(values, read_languages(words or ()), read_theme(theme) if theme else None)
    write_page(output, exhibit, load_crowd(crowd) if crowd else b"", runtime)
    for warning in exhibit.theme.warnings:
        say(f"Warning: {warning}")
    print(output)
