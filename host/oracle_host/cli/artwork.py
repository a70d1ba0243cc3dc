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
    templates: Annotated[
        bool,
        typer.Option("--templates", help="Draw nothing. Write language and theme files to edit."),
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Draw the overlay, wall label and cabinet card.

    Each is written as an SVG and as a print-ready PDF.
    """
    from oracle_host.artwork.publish import write_artwork, write_templates

    if templates and (settings or words or theme):
        raise BadInputError("--templates draws nothing. Leave out --settings, --words and --theme.")
    done = (
        write_templates(folder)
        if templates
        else write_artwork(folder, settings, words or (), theme)
    )
    for warning in done.warnings:
        say(f"Warning: {warning}")
    if as_json:
        print_json(asdict(done))
    else:
        print(*done.files, sep="\n")
