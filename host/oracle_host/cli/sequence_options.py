"""What every command that reads sequence files shares."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated, Any

import typer

from oracle_host.cli.output import say
from oracle_host.sequences import Alphabet, Layout, Limits, Sequences, read_sequences
from oracle_host.sequences.options import NO_LIMITS

FilesArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE...",
        help="A sequence file, or - for stdin. With several, or a folder, each file is one person.",
    ),
]
AlphabetOption = Annotated[
    str | None,
    typer.Option(
        metavar="SYMBOLS",
        help="The symbols that were allowed: presses, a range such as 1-10, or a list such as f,j. "
        "Default: presses or 0-9.",
    ),
]
ButtonsOption = Annotated[
    str, typer.Option(metavar="LEFT,RIGHT", help="How the file spells the buttons, such as 1,2.")
]
FirstOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Only each sequence's first N symbols.")
]

_LAYOUT_OPTIONS = {
    "participant": ("COLUMN", "The column that names the person: its name, or position from 1."),
    "response": ("COLUMN", "The column of responses, or of whole sequences."),
    "order": ("COLUMN", "Sort each person's responses by this column."),
    "columns": ("FIRST:LAST", "These columns hold one response each."),
    "sheet": ("NAME", "The sheet of an .xlsx workbook."),
    "by": ("COLUMN", "Split a person's rows into sequences by this column. Repeatable."),
}


def with_layout(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the six layout options, and passes them to it as its `layout`."""

    @wraps(command)
    def run(**arguments: object) -> None:
        layout = {name: arguments.pop(name) for name in _LAYOUT_OPTIONS}
        command(layout=layout, **arguments)

    parameters = [
        one for one in inspect.signature(command).parameters.values() if one.name != "layout"
    ]
    for name, (metavar, text) in _LAYOUT_OPTIONS.items():
        kind: Any = list[str] | None if name == "by" else str | None
        option = Annotated[kind, typer.Option(f"--{name}", metavar=metavar, help=text)]
        parameters.append(
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=option)
        )
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in parameters}
    return run


def read(
    files: str | Sequence[str],
    alphabet: Alphabet | str | None,
    layout: Layout,
    limits: Limits = NO_LIMITS,
) -> Sequences:
    """Reads them, and says how."""
    sequences = read_sequences(files, alphabet, limits, **layout)
    say("\n".join(sequences.notes))
    return sequences
