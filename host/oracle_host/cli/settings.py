"""`oracle set`."""

from typing import Annotated

import typer

from oracle.settings import LIVE
from oracle_host.cli.options import ArchiveOption, JsonOption, PortOption, examples
from oracle_host.cli.output import print_result, say
from oracle_host.cli.records import connected
from oracle_host.errors import BadInputError

app = typer.Typer()


@app.command(
    "set",
    epilog=examples("oracle set BRIGHTNESS=60", 'oracle set SOUND=off NAME="East hall"'),
)
def set_settings(
    changes: Annotated[
        list[str], typer.Argument(metavar="KEY=VALUE...", help=f"Any of {', '.join(LIVE)}.")
    ],
    port: PortOption = None,
    archive: ArchiveOption = None,
    json: JsonOption = False,
) -> None:
    """Change a running table's settings. Brightness shows at once."""
    from oracle_host.technician.settings import checked_changes

    checked = checked_changes(_parse(changes))
    with connected(port) as table:
        done = table.set(checked, archive)
    if json:
        print_result(done)
        return
    for key, value in done.changed.items():
        print(f"{key} is now {value or 'empty'}.")
    if done.in_play and done.changed.keys() - {"BRIGHTNESS", "NAME"}:
        say("Someone is playing. Their game keeps its machine, length and sound.")


def _parse(changes: list[str]) -> dict[str, str]:
    parsed: dict[str, str] = {}
    for change in changes:
        key, equals, value = change.partition("=")
        if not (key and equals):
            raise BadInputError(
                f"{change!r} is not KEY=VALUE. Put no spaces around the =, and quote a value "
                'that has spaces: NAME="East hall".'
            )
        if key.upper() in parsed:
            raise BadInputError(f"{key.upper()} is given twice. Leave one out.")
        parsed[key.upper()] = value
    return parsed
