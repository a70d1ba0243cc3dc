"""`oracle install`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oracle_host.cli.destination import check_destination
from oracle_host.cli.options import ArchiveOption, PortOption, YesOption, examples
from oracle_host.cli.output import confirm, counted, progress, say
from oracle_host.errors import BadInputError, NoTableError

if TYPE_CHECKING:
    from oracle_host.install.update import Kept
    from oracle_host.link.requests import Status

app = typer.Typer()


@app.command(
    epilog=examples(
        "oracle install --circuitpython circuitpython.uf2",
        "oracle install --circuitpython circuitpython.uf2 --settings desk.toml --output table.uf2",
    )
)
def install(
    circuitpython: Annotated[
        Path, typer.Option(metavar="UF2", help="CircuitPython 9 or 10, from circuitpython.org.")
    ],
    settings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings to change. The rest are kept.")
    ] = None,
    crowd: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A crowd table from `oracle fit`.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="UF2", help="Only write the file, from defaults."),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Keep no settings or crowd table. The score is kept.")
    ] = False,
    table: Annotated[
        str | None, typer.Option(metavar="ID", help="Take this archived table's settings.")
    ] = None,
    drive: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where RPI-RP2 is mounted, if not found.")
    ] = None,
    port: PortOption = None,
    archive: ArchiveOption = None,
    yes: YesOption = False,
) -> None:
    """Put the firmware on a Pico, keeping its score and settings."""
    from oracle_host.files import replacing
    from oracle_host.files.crowd import load_crowd
    from oracle_host.files.places import archive_file
    from oracle_host.files.settings import read_settings
    from oracle_host.install import bootloader, image, uf2
    from oracle_host.install.update import Kept

    base = uf2.read_circuitpython(circuitpython)
    changes = read_settings(settings) if settings else {}
    new_crowd = load_crowd(crowd) if crowd else b""

    def build(kept: Kept) -> bytes:
        kept = Kept() if fresh else kept
        values = kept.settings | changes
        files = image.drive_files(values, new_crowd or kept.crowd)
        say(f"Settings are from {kept.source}" + (f" and {settings}." if settings else "."))
        if new_crowd and values.get("MACHINE") != "veteran":
            say('Only the veteran uses --crowd. Choose it with the setting MACHINE = "veteran".')
        return image.table_uf2(base, files)

    if output:
        _check_output(output, circuitpython)
        if table or port or drive:
            raise BadInputError(
                "--output starts from the defaults and reaches no table. "
                "Leave out --table, --port and --drive, and give --settings."
            )
    if new_crowd:
        _keep_crowd(new_crowd, archive_file(archive))
    if output and bootloader.find_drive(output.parent):
        bootloader.copy(build(Kept()), output.parent)
        say("The Pico has taken the file and restarted.")
    elif output:
        with replacing(output) as draft:
            draft.write_bytes(build(Kept()))
        say(f"Wrote {output}. Drop it on the RPI-RP2 drive of a Pico plugged in with BOOTSEL held.")
    else:
        _flash(build, port, drive, archive_file(archive), table, fresh, yes)


def _check_output(output: Path, circuitpython: Path) -> None:
    if not output.parent.is_dir():
        raise BadInputError(f"There is no folder {output.parent}. Create it, or change -o.")
    check_destination(output, (".uf2",))
    if output.exists() and output.samefile(circuitpython):
        raise BadInputError("--output would replace CircuitPython's own file. Name another.")


def _keep_crowd(crowd: bytes, path: Path) -> None:
    from oracle_host.archive.database import open_archive
    from oracle_host.archive.history import keep_crowd

    with open_archive(path, create=True) as archive, archive:
        keep_crowd(archive, crowd)
    say(f"Kept the crowd table in {path}, so that its games can be verified.")


def _flash(
    build: Callable[["Kept"], bytes],
    port: str | None,
    drive: Path | None,
    path: Path,
    table: str | None,
    fresh: bool,
    yes: bool,
) -> None:
    from oracle_host.archive.database import open_archive
    from oracle_host.install import bootloader, update
    from oracle_host.link.discovery import find_table, usb_tables

    before = None
    if port:
        image, before = _send_to_bootloader(build, port, path, table, yes)
    elif usb_tables() and not bootloader.find_drive(drive):
        try:
            image, before = _send_to_bootloader(build, find_table(), path, table, yes)
        except NoTableError:
            say("A table is on USB but does not answer.")
    if before is None:
        kept = update.Kept()
        if path.exists() and not fresh:
            with open_archive(path, create=True) as archive:
                kept = update.kept_in_archive(archive, table)
        image = build(kept)
        if not bootloader.find_drive(drive):
            say(f"{update.BOOTSEL} Waiting for its drive...")
        confirm(f"Replace all files on the Pico at {update.await_drive(drive)}?", yes)
    target = update.await_drive(drive)
    other_tables = set(usb_tables())
    say(f"Copying to {target}...")
    bootloader.copy(image, target)
    after = update.await_table(port, other_tables)
    update.check_update(before, after)
    totals = after.totals
    print(
        f"Table {after.table} runs firmware {after.firmware} on CircuitPython "
        f"{after.circuitpython}. Player {totals.player_points:,}, Machine {totals.machine_points:,}"
        + (", as before." if before and before.installed else ".")
    )
    if not before and totals.next_game == 1:
        say("If this Pico replaces another, run `oracle restore` now.")


def _send_to_bootloader(
    build: Callable[["Kept"], bytes], port: str, path: Path, table: str | None, yes: bool
) -> tuple[bytes, "Status"]:
    from oracle_host.archive.database import open_archive
    from oracle_host.install import update
    from oracle_host.link import requests
    from oracle_host.link.connection import connect
    from oracle_host.technician.pull import pull

    with connect(port) as link, open_archive(path, create=True) as archive:
        if requests.status(link).virtual:
            raise BadInputError(
                "That is the virtual table. Give `oracle play` the settings instead."
            )
        with progress("Pulling") as report:
            pulled = pull(link, archive, report)
        say(f"Pulled {counted(pulled.new_games, 'new game')} into {path}.")
        own = update.kept_from(pulled.pull, "the table")
        image = build(update.kept_in_archive(archive, table) if table else own)
        confirm(f"Replace the firmware on table {pulled.status.table}?", yes)
        before = requests.status(link)
        requests.enter_bootloader(link)
    return image, before
