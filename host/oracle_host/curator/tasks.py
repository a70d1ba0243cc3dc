"""What a curator asks of an archive file. With no `archive`, it is the one in the data folder."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oracle_host.archive.database import check_soundness, open_archive
from oracle_host.curator import export as csv_files
from oracle_host.curator import verify as verifying
from oracle_host.curator.batch import Game
from oracle_host.curator.dates import Period, parse_period
from oracle_host.curator.selection import Progress, find_tables, read_batches, within
from oracle_host.errors import BadInputError
from oracle_host.files.destination import check_output
from oracle_host.files.places import archive_file

if TYPE_CHECKING:
    from oracle_host.curator.report import Report

Day = str | date | None  # such as "2027-03-01"
OnBackup = Callable[[Path], None]  # told where the old archive is kept, if it has to be upgraded


@dataclass(frozen=True)
class Reported:
    """The report's headline figures. docs/curator.md explains them."""

    file: str
    tables: list[str]
    names: dict[str, str]  # of the tables that have one
    virtual: bool
    player_points: int
    machine_points: int
    reconciled: bool
    games: int
    presses: int
    accuracy: float | None
    accuracy_interval: tuple[float, float] | None
    machine_won: float | None
    alternation: float | None
    called_human: float | None
    coin_called_human: float | None
    tells: dict[str, Any] | None
    sampled_games: int
    missed_games: int
    stuck_episodes: int
    flagged: dict[str, int]
    left_out: dict[str, int]
    by_table: list[dict[str, Any]]
    questions: list[dict[str, Any]]
    details: "Report" = field(repr=False)


def _unreported(*_: object) -> None:
    pass


def verify(
    archive: str | Path | None = None,
    progress: Progress = _unreported,
    on_backup: OnBackup = _unreported,
) -> verifying.Verdict:
    """Replays every game, and accounts for every point."""
    with open_archive(archive_file(archive), on_backup=on_backup) as opened:
        return verifying.verify(opened, progress)


def read_games(
    archive: str | Path | None = None,
    since: Day = None,
    until: Day = None,
    table: str | None = None,
    timezone: str | None = None,
    bench: bool = False,
) -> Iterator[Game]:
    """One game at a time, oldest first. `bench` includes those from before the table opened."""
    period = _period(since, until, timezone)
    with open_archive(archive_file(archive)) as opened:
        check_soundness(opened)
        for source, batch in read_batches(opened, find_tables(opened, table), _unreported):
            if bench or not source.bench:
                yield from within(period, batch).games


def export(
    folder: str | Path,
    archive: str | Path | None = None,
    since: Day = None,
    until: Day = None,
    table: str | None = None,
    timezone: str | None = None,
    games_only: bool = False,
    progress: Progress = _unreported,
    on_backup: OnBackup = _unreported,
) -> csv_files.Exported:
    """Writes games.csv and presses.csv."""
    period = _period(since, until, timezone)
    with open_archive(archive_file(archive), on_backup=on_backup) as opened:
        tables = find_tables(opened, table)
        return csv_files.export(opened, tables, period, Path(folder), games_only, progress)


def report(
    output: str | Path,
    archive: str | Path | None = None,
    since: Day = None,
    until: Day = None,
    table: str | None = None,
    timezone: str | None = None,
    exclude_flagged: bool = False,
    progress: Progress = _unreported,
    on_backup: OnBackup = _unreported,
) -> Reported:
    """Writes the report as one HTML file."""
    # Only here, because they load the plotting library.
    from oracle_host.curator import page
    from oracle_host.curator.report import compile_report, summary

    output, period = Path(output), _period(since, until, timezone)
    if output.suffix.lower() == ".pdf":
        raise BadInputError("The report is a web page. Name it .html, and print that to PDF.")
    output.parent.mkdir(parents=True, exist_ok=True)
    check_output(output, page.MARK)
    with open_archive(archive_file(archive), on_backup=on_backup) as opened:
        tables = find_tables(opened, table)
        compiled = compile_report(opened, tables, period, exclude_flagged, progress)
        page.save(page.render(compiled), output)
    figures: dict[str, Any] = summary(compiled)
    return Reported(file=str(output), details=compiled, **figures)


def _period(since: Day, until: Day, timezone: str | None) -> Period:
    first, last = (None if day is None else str(day) for day in (since, until))
    return parse_period(first, last, timezone)
