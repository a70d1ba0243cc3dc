"""`oracle web`."""

from pathlib import Path
from typing import Annotated

import typer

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

app = typer.Typer()


@app.command(
    epilog=examples(
        "oracle web -o oracle.html",
        'oracle web -o index.html --table "East hall"',
        "oracle web -o index.html --words fr --words en --theme museum.toml",
    )
)
def web(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The HTML file to write.")
    ] = Path("oracle.html"),
    table: TableOption = None,
    settings: SettingsOption = None,
    crowd: CrowdOption = None,
    words: WordsOption = None,
    theme: ThemeOption = None,
    runtime: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="MicroPython's npm package, as a .tgz. Default: fetch it once."
        ),
    ] = None,
    archive: ArchiveOption = None,
) -> None:
    """Write the exhibit as one web page.

    The file holds the Pico's own firmware, and needs no server and no network.
    """
    from oracle_host.exhibit.exhibit import read_exhibit
    from oracle_host.virtual.browser.single_file import write_page

    exhibit = read_exhibit(settings, words, theme, crowd, table, archive)
    write_page(output, exhibit, runtime)
    for warning in exhibit.theme.warnings:
        say(f"Warning: {warning}")
    print(output)
