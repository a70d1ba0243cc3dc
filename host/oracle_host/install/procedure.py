"""An install from start to finish: to a file, or onto a Pico with its score and settings kept."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from oracle import VERSION
from oracle_host.archive.database import open_archive
from oracle_host.archive.history import keep_crowd
from oracle_host.errors import BadInputError, NoTableError
from oracle_host.files.crowd import load_crowd
from oracle_host.files.destination import check_output, writing
from oracle_host.files.places import archive_file
from oracle_host.files.settings import read_settings
from oracle_host.install import bootloader, image, uf2, update
from oracle_host.install.update import Kept
from oracle_host.install.words import chosen_words, installed_words
from oracle_host.link import discovery, requests
from oracle_host.link.connection import connect
from oracle_host.link.requests import Status
from oracle_host.technician.pull import pull
from oracle_host.technician.settings import ensure_settings


@dataclass(frozen=True)
class Operator:
    """Whoever runs the install. By default nothing is shown, and every question is agreed to."""

    tell: Callable[[str], None] = lambda message: None
    confirm: Callable[[str], None] = lambda question: None  # refuses by raising
    progress: Callable[[str], AbstractContextManager[Callable[[int, int], None]]] = lambda label: (
        nullcontext(lambda done, total: None)
    )
    on_backup: Callable[[Path], None] = lambda backup: None  # if the archive has to be upgraded


@dataclass(frozen=True)
class Written:
    file: str
    firmware: str
    circuitpython: str
    taken_by_pico: bool  # the file was on a Pico's RPI-RP2 drive, so it is gone again


@dataclass(frozen=True)
class Installed:
    table: str
    firmware: str
    circuitpython: str
    player_points: int
    machine_points: int
    score_checked: bool  # the table ran before, and its score is confirmed to be the same
    may_need_restore: bool  # a Pico with no games, which may be replacing another


class Installer:
    def __init__(
        self,
        circuitpython: Path,
        settings: Path | None = None,
        crowd: Path | None = None,
        archive: Path | None = None,
        operator: Operator | None = None,
        words: Sequence[str | Path] = (),
    ) -> None:
        """Reads the files at once, so that a bad one is refused before any table is touched."""
        self._operator = operator or Operator()
        self._circuitpython = uf2.read_circuitpython(circuitpython)
        self._circuitpython_file = circuitpython
        self._settings_file = settings
        self._changes = read_settings(settings) if settings else {}
        self._crowd = load_crowd(crowd) if crowd else b""
        self._words = chosen_words(words)
        self._archive = archive_file(archive)

    def write(self, output: Path) -> Written:
        """A UF2 for anyone to drop on a Pico. Settings that were not given are the defaults."""
        check_output(output, image.MARK, [self._circuitpython_file])
        self._keep_crowd()
        data = self._build(Kept())
        if drive := bootloader.find_drive(output.parent):
            bootloader.copy(data, drive)
        else:
            with writing(output) as draft:
                draft.write_bytes(data)
        return Written(str(output), VERSION, self._circuitpython.version, bool(drive))

    def flash(
        self,
        port: str | None = None,
        drive: Path | None = None,
        table: str | None = None,
        fresh: bool = False,
    ) -> Installed:
        """`table` names an archived table whose settings to take. `fresh` keeps no settings."""
        self._keep_crowd()
        before = None
        if port or (discovery.usb_tables() and not bootloader.find_drive(drive)):
            try:
                data, before = self._from_running_table(
                    port or discovery.find_table(), table, fresh
                )
            except NoTableError:
                if port:
                    raise
                self._operator.tell("A table is on USB but does not answer.")
        if before is None:
            data = self._from_bootsel(drive, table, fresh)
        target = update.await_drive(drive)
        other_tables = set(discovery.usb_tables())
        self._operator.tell(f"Copying to {target}...")
        bootloader.copy(data, target)
        # Changes made by `oracle set` survive the copy, and would override what was just installed.
        if before or table or fresh:
            after = update.await_table(
                port, other_tables, partial(requests.change_settings, changes={})
            )
        else:
            after = update.await_table(
                port, other_tables, partial(ensure_settings, wanted=self._changes)
            )
        update.check_update(before, after)
        return Installed(
            table=after.table,
            firmware=after.firmware,
            circuitpython=after.circuitpython,
            player_points=after.totals.player_points,
            machine_points=after.totals.machine_points,
            score_checked=bool(before and before.installed),
            may_need_restore=not before and after.totals.next_game == 1,
        )

    def _from_running_table(
        self, port: str, table: str | None, fresh: bool
    ) -> tuple[bytes, Status]:
        """Pulls its games, builds its UF2, and sends it to its bootloader."""
        with connect(port) as link, self._open_archive() as archive:
            if requests.status(link).virtual:
                raise BadInputError(
                    "That is the virtual table. Give `oracle play` the settings instead."
                )
            with self._operator.progress("Pulling") as report:
                pulled = pull(link, archive, report)
            games = f"{pulled.new_games:,} new game{'' if pulled.new_games == 1 else 's'}"
            self._operator.tell(f"Pulled {games} into {self._archive}.")
            own = update.kept_from(pulled.pull, "the table")
            kept = update.kept_in_archive(archive, table) if table else own
            keeps_words = self._words is None and not fresh
            data = self._build(
                Kept() if fresh else kept, installed_words(link) if keeps_words else b""
            )
            self._operator.confirm(f"Replace the firmware on table {pulled.status.table}?")
            before = requests.status(link)
            requests.enter_bootloader(link)
        return data, before

    def _from_bootsel(self, drive: Path | None, table: str | None, fresh: bool) -> bytes:
        """Builds a UF2 with the archive's settings, and waits for a Pico in its bootloader."""
        kept = Kept()
        if self._archive.exists() and not fresh:
            with self._open_archive() as archive:
                kept = update.kept_in_archive(archive, table)
        data = self._build(kept)
        if self._words is None and kept.settings:
            self._operator.tell("The LEDs will be in English. For another language, give --words.")
        if not bootloader.find_drive(drive):
            self._operator.tell(f"{update.BOOTSEL} Waiting for its drive...")
        self._operator.confirm(f"Replace all files on the Pico at {update.await_drive(drive)}?")
        return data

    def _build(self, kept: Kept, kept_words: bytes = b"") -> bytes:
        tell, values = self._operator.tell, kept.settings | self._changes
        files = image.drive_files(values, self._crowd or kept.crowd, self._words or kept_words)
        for caution in uf2.cautions(self._circuitpython):
            tell(caution)
        changed_by = f" and {self._settings_file}" if self._settings_file else ""
        tell(f"Settings are from {kept.source}{changed_by}.")
        if self._crowd and values.get("MACHINE") != "veteran":
            tell('Only the veteran uses --crowd. Choose it with the setting MACHINE = "veteran".')
        return image.table_uf2(self._circuitpython, files)

    def _open_archive(self) -> AbstractContextManager[sqlite3.Connection]:
        return open_archive(self._archive, create=True, on_backup=self._operator.on_backup)

    def _keep_crowd(self) -> None:
        if not self._crowd:
            return
        with self._open_archive() as archive, archive:
            keep_crowd(archive, self._crowd)
        self._operator.tell(
            f"Kept the crowd table in {self._archive}, so that its games can be verified."
        )
