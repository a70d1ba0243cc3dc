"""The option that every lab command shares."""

from typing import Annotated

import typer

AlphabetOption = Annotated[
    str | None,
    typer.Option(
        metavar="SYMBOLS", help="presses, or digits such as 1-9. Default: presses or 0-9."
    ),
]
