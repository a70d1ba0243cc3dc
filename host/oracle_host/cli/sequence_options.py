"""What every command that reads sequence files shares."""

import inspect
import re
import shlex
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from oracle_host.cli.output import say
from oracle_host.errors import BadInputError
from oracle_host.sequences import Alphabet, Layout, Limits, Sequences, read_sequences
from oracle_host.sequences.options import NO_LIMITS, ReadingError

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
    "where": ("COLUMN=VALUE", "Read only these rows: task=choice, or task!=survey. Repeatable."),
}


def with_layout(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the layout options, and passes them to it as its `layout`."""

    @wraps(command)
    def run(**arguments: Any) -> None:  # noqa: ANN401
        layout = {name: arguments.pop(name) for name in _LAYOUT_OPTIONS}
        try:
            command(layout=layout, **arguments)
        except ReadingError as error:
            raise BadInputError(_explained(error, _advice(error, arguments, layout))) from None

    parameters = [
        one for one in inspect.signature(command).parameters.values() if one.name != "layout"
    ]
    for name, (metavar, text) in _LAYOUT_OPTIONS.items():
        kind: Any = list[str] | None if name in ("by", "where") else str | None
        option = Annotated[kind, typer.Option(f"--{name}", metavar=metavar, help=text)]
        parameters.append(
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=option)
        )
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in parameters}
    return run


def _advice(error: ReadingError, arguments: dict[str, Any], layout: dict[str, Any]) -> str:
    """Options that were tried, and with which all of the command's inputs read without a doubt."""
    files, others = arguments["files"], arguments.get("known") or [arguments.get("against")]
    inputs = [str(one) for one in (*files, *others) if one]
    if not all(one == "-" or Path(one).is_file() or Path(one).is_dir() for one in inputs):
        return ""  # a named pipe cannot be read twice
    options, added = layout | {"alphabet": arguments["alphabet"]}, []
    while new := [pair for pair in error.suggested.items() if pair[1] and pair not in added]:
        ((name, value),) = new
        options[name] = [*(options[name] or ()), value] if name == "where" else value
        added += new
        try:
            for source in filter(None, others):
                read_sequences(source, **options)
            read_sequences(files, **options, unsigned="known" in arguments)
        except ReadingError as again:
            error = again
        except BadInputError:
            break
        else:
            return " ".join(f"--{name} {_quoted(value)}" for name, value in added)
    return ""


def _quoted(value: str) -> str:
    """Double quotes suit Windows too, but do not protect every character from a shell."""
    quoted = shlex.quote(value)
    return quoted if quoted == value or re.search(r'["$`!\\]', value) else f'"{value}"'


def _explained(error: ReadingError, advice: str) -> str:
    cure = f"Add {advice}" if advice else error.cure and f"{error.cure}."
    if not error.columns:
        return f"{error.problem}. {cure}".strip()
    width = max(len(name) for _, name, _ in error.columns)
    listed = (f"{at:>5}  {name:<{width}}  {values}" for at, name, values in error.columns)
    return "\n".join([f"{error.problem}. Its columns are:", *listed, cure]).strip()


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
