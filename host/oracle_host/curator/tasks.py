"""Until verify.py takes its own command, and api.py and cli/logs.py import the others."""

from pathlib import Path

from oracle_host.archive.database import open_archive
from oracle_host.curator import verify as verifying
from oracle_host.curator.commands import OnBackup, _unreported, export, read_games, report
from oracle_host.curator.selection import Progress
from oracle_host.curator.summary import Reported
from oracle_host.files.places import archive_file

__all__ = ["Reported", "export", "read_games", "report", "verify"]


def verify(
    archive: str | Path | None = None,
    progress: Progress = _unreported,
    on_backup: OnBackup = _unreported,
) -> verifying.Verdict:
    """Replays every game, and accounts for every point."""
    with open_archive(archive_file(archive), on_backup=on_backup) as opened:
        return verifying.verify(opened, progress)
