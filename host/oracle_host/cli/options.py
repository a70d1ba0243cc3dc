"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
PortOption = Annotated[
    str | None,
    typer.Option(
        "--port",
        metavar="PORT",
        help="The table's serial port, such as COM5, or the socket:// address from `oracle play`. "
        "Default: search USB.",
    ),
]
ArchiveOption = Annotated[
    Path | None,
    typer.Option(
        "--archive",
        metavar="FILE",
        help="The file of pulled games. Default: archive.sqlite in your data folder.",
    ),
]
WordsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--words",
        metavar="LANG_OR_FILE",
        help="The visitors' language: en, fr, de, es, or a language file. "
        "Give it twice for two languages, the main one first.",
    ),
]
TableOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Take this table's settings, language and crowd table from the archive.",
    ),
]
SettingsOption = Annotated[
    Path | None,
    typer.Option(
        "--settings", metavar="FILE", help="A file of settings to change. The rest are kept."
    ),
]
ThemeOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A theme file: your fonts, colours and logo.")
]
CrowdOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The veteran's crowd table, from `oracle fit`.")
]


def examples(*commands: str) -> str:
    """A help epilog. The backspace tells the help formatter to keep the lines as they are."""
    title = "Examples:" if len(commands) > 1 else "Example:"
    return "\n  ".join([f"\b\n{title}", *commands])
