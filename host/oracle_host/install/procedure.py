"""An install from start to finish: to a file, or onto a Pico with its score and setup kept."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from oracle import VERSION
from oracle.settings import KEYS, default
from oracle_host.archive.crowds import keep_crowd
from oracle_host.archive.database import Progress, open_archive
from oracle_host.archive.setups import Setup, setup_of
from oracle_host.archive.tables import read_tables
from oracle_host.errors import BadInputError, NoTableError, OracleError
from oracle_host.exhibit.exhibit import DEFAULT_SETUP
from oracle_host.exhibit.language import read_languages
from oracle_host.exhibit.led_words import languages_in, words_file
from oracle_host.files.crowd import load_crowd
from oracle_host.files.destination import check_output, writing
from oracle_host.files.places import archive_file
from oracle_host.files.settings import read_settings
from oracle_host.install import bootloader, image, uf2, update
from oracle_host.link import discovery, requests
from oracle_host.link.connection import Connection, connect
from oracle_host.link.requests import Status
from oracle_host.technician.pull import pull
from oracle_host.technician.restore import Restored, after_install
from oracle_host.technician.settings import ensure_settings


@dataclass(frozen=True)
class Operator:
    """Whoever runs the install."""

    tell: Callable[[str], None]
    confirm: Callable[[str], None]  # refuses by raising
    progress: Progress  # of a pull
    on_restore: Callable[[Restored], None]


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
        settings: Path | None,
        crowd: Path | None,
        archive: Path | None,
        operator: Operator,
        words: Sequence[str | Path],
        table: str | None,
        fresh: bool,
    ) -> None:
        """Reads the files at once, so that a bad one is refused before any table is touched.

        `table` names the archived table that the Pico is to be. `fresh` starts from the defaults.
        """
        self._operator = operator
        self._circuitpython = uf2.read_circuitpython(circuitpython)
        self._circuitpython_file = circuitpython
        self._settings_file = settings
        self._changes = read_settings(settings) if settings else {}
        self._crowd = load_crowd(crowd) if crowd else b""
        self._languages = read_languages(words) if words else ()
        self._archive = archive_file(archive)
        self._table, self._fresh = table, fresh

    def write(self, output: Path) -> Written:
        """A UF2 for anyone to drop on a Pico."""
        check_output(output, image.MARK, [self._circuitpython_file])
        data = self._build(self._archived_setup())
        if self._crowd:
            with open_archive(self._archive, create=True) as archive, archive:
                keep_crowd(archive, self._crowd)
            self._operator.tell(f"Kept the crowd table in {self._archive}, to verify its games.")
        if drive := bootloader.find_drive(output.parent):
            bootloader.copy(data, drive)
        else:
            with writing(output) as draft:
                draft.write_bytes(data)
        return Written(str(output), VERSION, self._circuitpython.version, bool(drive))

    def flash(self, port: str | None, drive: Path | None) -> Installed:
        before = None
        if port or (discovery.usb_tables() and not bootloader.find_drive(drive)):
            try:
                data, before = self._from_running_table(port or discovery.find_table())
            except NoTableError:
                if port:
                    raise
                self._operator.tell("A table is on USB but does not answer.")
        if before is None:
            data = self._from_bootsel(drive)
        target = update.await_drive(drive)
        other_tables = set(discovery.usb_tables())
        self._operator.tell(f"Copying to {target}...")
        bootloader.copy(data, target)
        with ExitStack() as held:
            link = update.await_table(port, other_tables, held)
            try:
                return self._finish(link, before)
            except OracleError as error:
                raise OracleError(f"The firmware was copied. {error}") from None

    def _from_running_table(self, port: str) -> tuple[bytes, Status]:
        """Pulls its games, builds its UF2, and sends it to its bootloader."""
        with connect(port) as link:
            if requests.status(link).virtual:
                raise BadInputError(
                    "That is the virtual table. Use `oracle play --settings`, or `oracle restore`."
                )
            with open_archive(self._archive, create=True) as archive:
                pulled = pull(link, archive, self._operator.progress)
            games = f"{pulled.new_games:,} new game{'' if pulled.new_games == 1 else 's'}"
            self._operator.tell(f"Pulled {games} into {self._archive}.")
            keeps_its_own = not (self._table or self._fresh)
            setup = pulled.setup if keeps_its_own else self._archived_setup()
            data = self._build(setup)
            also = "" if setup.table == pulled.setup.table else ", name, settings and language"
            self._operator.confirm(f"Replace the firmware{also} on table {pulled.setup.label}?")
            before = requests.status(link)
            requests.enter_bootloader(link)
        return data, before

    def _from_bootsel(self, drive: Path | None) -> bytes:
        """Builds a UF2 from the archive, and waits for a Pico in its bootloader."""
        data = self._build(self._archived_setup())
        if not bootloader.find_drive(drive):
            self._operator.tell(f"{update.BOOTSEL} Waiting for its drive...")
        self._operator.confirm(f"Replace all files on the Pico at {update.await_drive(drive)}?")
        return data

    def _finish(self, link: Connection, before: Status | None) -> Installed:
        installed = requests.status(link)
        update.check_firmware(installed)
        # Changes made by `oracle set` survive the copy, and would override what was just installed.
        if before or self._table or self._fresh:
            requests.change_settings(link, {})
        else:
            ensure_settings(link, self._changes)
        update.check_score(before, installed)
        with open_archive(self._archive, create=True) as archive:
            named = setup_of(archive, self._table) if self._table else None
            restored = after_install(
                link, archive, named.table if named else None, self._operator.progress
            )
        after = requests.status(link)
        if restored:
            self._operator.on_restore(restored)
        elif named and named.table != after.table:
            self._operator.tell(
                f"This Pico has a score of its own, so it is still table {after.table}. To make it "
                f"continue {named.label}, run `oracle restore --table {named.table}`."
            )
        return Installed(
            table=after.table,
            firmware=after.firmware,
            circuitpython=after.circuitpython,
            player_points=after.totals.player_points,
            machine_points=after.totals.machine_points,
            score_checked=bool(before and before.installed and not restored),
            may_need_restore=not (before or restored) and after.totals.next_game == 1,
        )

    def _archived_setup(self) -> Setup:
        if not self._table and (self._fresh or not self._archive.exists()):
            return DEFAULT_SETUP
        with open_archive(self._archive) as archive:
            try:
                setup = setup_of(archive, self._table)
            except BadInputError as error:
                raise BadInputError(f"{error} For a new table, give only --fresh.") from None
            for table in () if setup else read_tables(archive):  # only virtual ones
                chosen = Setup.at(table.pull).settings
                if reset := [key for key in KEYS if chosen.get(key, default(key)) != default(key)]:
                    self._operator.tell(
                        f"Table {table.label} is virtual, so its {', '.join(reset)} will be reset "
                        f"to the defaults on the Pico. To keep them, add --table {table.id}."
                    )
        return setup if setup and not self._fresh else DEFAULT_SETUP

    def _build(self, setup: Setup) -> bytes:
        tell, values = self._operator.tell, setup.settings | self._changes
        layout, machine = (values.get(key, default(key)) for key in ("LAYOUT", "MACHINE"))
        words = words_file(self._languages or languages_in(setup.words), layout == "desk", machine)
        files = image.drive_files(values, self._crowd or setup.crowd, words)
        for caution in uf2.cautions(self._circuitpython):
            tell(caution)
        source = f"table {setup.label}" if setup.table else "the defaults"
        changed_by = f" and {self._settings_file}" if self._settings_file else ""
        tell(f"Settings are from {source}{changed_by}.")
        if self._crowd and machine != "veteran":
            tell('Only the veteran uses --crowd. Choose it with the setting MACHINE = "veteran".')
        return image.table_uf2(self._circuitpython, files)
