"""What a curator asks of an archive file. With no `archive`, it is the one in the data folder."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

from oracle_host.archive.database import (
    Progress,
    check_soundness,
    checked_meanwhile,
    open_archive,
    unreported,
)
from oracle_host.curator import export as csv_files
from oracle_host.curator.dates import parse_period
from oracle_host.curator.games import Game
from oracle_host.curator.selection import find_tables, read_batches, whole_games
from oracle_host.curator.summary import Reported, summarise
from oracle_host.errors import BadInputError
from oracle_host.files.destination import check_folder, check_output, writing
from oracle_host.files.places import archive_file

Day = str | date | None  # such as "2027-03-01"


def read_games(
    archive: str | Path | None = None,
    since: Day = None,
    until: Day = None,
    table: str | None = None,
    timezone: str | None = None,
    bench: bool = False,
) -> Iterator[Game]:
    """One game at a time, oldest first. `bench` includes the test games."""
    period = parse_period(since, until, timezone)
    with open_archive(archive_file(archive)) as opened:
        check_soundness(opened)
        for stretch, batch in read_batches(opened, find_tables(opened, table), unreported):
            if bench or not stretch.test:
                yield from whole_games(opened, batch.rowids[period.holds(batch.started)])


def export(
    folder: str | Path,
    archive: str | Path | None = None,
    since: Day = None,
    until: Day = None,
    table: str | None = None,
    timezone: str | None = None,
    games_only: bool = False,
    progress: Progress = unreported,
) -> csv_files.Exported:
    """Writes games.csv and presses.csv."""
    period = parse_period(since, until, timezone)
    csv_files.check_outputs(Path(folder), games_only)
    with open_archive(archive_file(archive)) as opened:
        tables = find_tables(opened, table)
        check_soundness(opened)
        return csv_files.export(opened, tables, period, Path(folder), games_only, progress)


def report(
    output: str | Path,
    archive: str | Path | None = None,
    since: Day = None,
    until: Day = None,
    table: str | None = None,
    timezone: str | None = None,
    exclude_flagged: bool = False,
    progress: Progress = unreported,
    title: str | None = None,
    words: str | Path | None = None,
    theme: str | Path | None = None,
) -> Reported:
    """Writes the report as one HTML file."""
    # Only here, because they load the plotting library.
    from oracle_host.curator import page
    from oracle_host.curator.look import choose_look
    from oracle_host.curator.report import compile_report

    output, period = Path(output), parse_period(since, until, timezone)
    if output.suffix.lower() == ".pdf":
        raise BadInputError("The report is a web page. Name it .html, and print that to PDF.")
    check_folder(output.parent)
    if output.exists():
        check_output(output, page.MARK)
    with open_archive(archive_file(archive)) as opened:
        tables = find_tables(opened, table)
        look = choose_look(title, words, theme, tables)
        with checked_meanwhile(opened):
            compiled = compile_report(opened, tables, period, exclude_flagged, progress)
            html = page.render(compiled, look)
    output.parent.mkdir(parents=True, exist_ok=True)
    with writing(output) as draft:
        draft.write_text(html, encoding="utf-8")
    return summarise(compiled, output)
