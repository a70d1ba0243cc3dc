"""`oracle artwork`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from oracle_host.cli.options import JsonOption, examples
from oracle_host.cli.output import print_json, say
from oracle_host.errors import BadInputError

app = typer.Typer()

WordsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--words",
        metavar="LANG_OR_FILE",
        help="The visitors' language: en, fr, de, es, or a language file. "
        "Give it twice for two languages, the main one first.",
    ),
]


@app.command(
    epilog=examples(
        "oracle artwork print",
        "oracle artwork print --settings settings.toml --words fr --words en --theme museum.toml",
        "oracle artwork mine --templates",
    )
)
def artwork(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the files.")],
    settings: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The table's settings.toml. Default: the defaults."),
    ] = None,
    words: WordsOption = None,
    theme: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A theme file: your fonts, colours and logo."),
    ] = None,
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
    as_json: JsonOption = False,
) -> None:
    """Draw the overlay, the wall label and the other printed pieces."""
    from oracle_host.artwork.publish import write_artwork, write_templates
    from oracle_host.exhibit.exhibit import Exhibit
    from oracle_host.exhibit.language import read_languages
    from oracle_host.exhibit.theme import read_theme
    from oracle_host.files.settings import read_settings, settings_text

    if templates:
        if settings or words or theme or qr:
            raise BadInputError("--templates draws nothing. Leave out the options for drawing.")
        done = write_templates(folder)
    else:
        values = read_settings(settings) if settings else {}
        settings_text(values)  # refuses what an install would
        look = read_theme(theme) if theme else None
        done = write_artwork(folder, Exhibit.of(values, read_languages(words or ()), look), qr)
    for warning in done.warnings:
        say(f"Warning: {warning}")
    if as_json:
        print_json(asdict(done))
    else:
        print(*done.files, sep="\n")
