"""`oracle artwork`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from oracle_host.cli.options import (
    ArchiveOption,
    JsonOption,
    SettingsOption,
    TableOption,
    ThemeOption,
    WordsOption,
    examples,
)
from oracle_host.cli.output import print_json, say
from oracle_host.errors import BadInputError

app = typer.Typer()


@app.command(
    epilog=examples(
        "oracle artwork print",
        'oracle artwork print --table "East hall" --qr https://museum.example/oracle',
        "oracle artwork print --settings settings.toml --words fr --words en --theme museum.toml",
        "oracle artwork mine --templates",
    )
)
def artwork(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the files.")],
    table: TableOption = None,
    settings: SettingsOption = None,
    words: WordsOption = None,
    theme: ThemeOption = None,
    qr: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="Where you have put the page that `oracle web` writes. "
            "The label and the teacher's sheet get a QR code for it.",
        ),
    ] = None,
    templates: Annotated[
        bool,
        typer.Option("--templates", help="Draw nothing. Write language and theme files to edit."),
    ] = False,
    archive: ArchiveOption = None,
    as_json: JsonOption = False,
) -> None:
    """Draw the overlay, the wall label and the other printed pieces."""
    from oracle_host.artwork.publish import write_artwork, write_templates
    from oracle_host.exhibit.exhibit import read_exhibit

    if templates:
        if table or settings or words or theme or qr:
            raise BadInputError("--templates draws nothing. Leave out the options for drawing.")
        done = write_templates(folder)
    else:
        exhibit = read_exhibit(settings, words, theme, table=table, archive=archive)
        done = write_artwork(folder, exhibit, qr)
    for warning in done.warnings:
        say(f"Warning: {warning}")
    if as_json:
        print_json(asdict(done))
    else:
        print(*done.files, sep="\n")
