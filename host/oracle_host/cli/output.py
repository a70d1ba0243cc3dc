"""Data goes to stdout; messages and progress go to stderr."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from typing import Any

import typer

from oracle_host.errors import BadInputError, OracleError


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def print_result(result: object) -> None:
    print_json(as_json(result))


def as_json(value: Any) -> Any:  # noqa: ANN401
    """A result's fields are its JSON keys, apart from those that its repr leaves out too."""
    if hasattr(value, "__dataclass_fields__"):
        return {one.name: as_json(getattr(value, one.name)) for one in fields(value) if one.repr}
    if hasattr(value, "_asdict"):
        return value._asdict()
    return [as_json(one) for one in value] if isinstance(value, list) else value


def print_table(
    columns: Sequence[str], rows: Iterable[Sequence[object]], numeric: Iterable[str] = ()
) -> None:
    """Cells are shown as they are: text from a user's file is never read as markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    right = set(numeric)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        table.add_column(Text(column), justify="right" if column in right else "left")
    for row in rows:
        table.add_row(*(Text(_printable(str(cell))) for cell in row))
    Console(width=None if sys.stdout.isatty() else 1000).print(table)


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function of (done, total).

    The bar appears only on a terminal, and only while there is work, so it never covers a question.
    """
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True)
    task = bar.add_task(label)

    def report(done: int, total: int) -> None:
        if done < total:
            bar.update(task, completed=done, total=total)
            bar.start()
        elif bar.live.is_started:
            bar.stop()

    try:
        yield report
    finally:
        report(1, 1)


def confirm(question: str, yes: bool) -> None:
    if yes:
        return
    try:
        agreed = typer.confirm(question, err=True)
    except typer.Abort:
        say("")  # the question's line is still open
        if sys.stdin.isatty():
            raise KeyboardInterrupt from None
        raise BadInputError("Nobody answered, so nothing was changed. Pass --yes.") from None
    if not agreed:
        raise OracleError("Nothing was changed.")
