"""A table on an open port, with what a technician can ask of it."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from oracle_host.archive.database import open_archive, writing
from oracle_host.archive.decide import review
from oracle_host.archive.pulls import last_pulls, update_settings
from oracle_host.archive.questions import Question
from oracle_host.errors import BadInputError, OracleError
from oracle_host.files.places import archive_file
from oracle_host.link import connection
from oracle_host.link.download import Progress
from oracle_host.technician import restore as restoring
from oracle_host.technician.health import Problem
from oracle_host.technician.pull import PullResult, pull
from oracle_host.technician.settings import SettingsChanged, change_settings
from oracle_host.technician.status import TableStatus, table_status
from oracle_host.technician.succession import OwnGames


@dataclass(frozen=True)
class Missed:
    first: int
    last: int


@dataclass(frozen=True)
class Pulled:
    table: str
    name: str | None
    virtual: bool
    new_games: int
    missed_games: int
    missed: list[Missed]  # game numbers that were overwritten or damaged before this pull
    archive: str
    healthy: bool
    problems: list[Problem]
    questions: list[Question]  # that `oracle decide` settles
    details: PullResult = field(repr=False)


def unreported(done: int, total: int) -> None:
    pass


class ConnectedTable:
    """With no `archive`, each method uses the one in the data folder."""

    def __init__(
        self, link: connection.Connection, on_backup: Callable[[Path], None] = lambda backup: None
    ) -> None:
        self._link = link
        self._on_backup = on_backup

    def status(self, archive: str | Path | None = None) -> TableStatus:
        with self._open_if_there(archive) as opened:
            return table_status(self._link, opened)

    def pull(
        self,
        archive: str | Path | None = None,
        trust_date: bool = False,
        progress: Progress = unreported,
    ) -> Pulled:
        with open_archive(archive_file(archive), True, self._on_backup) as opened:
            before = table_status(self._link, opened)
            # The pull itself clears these, but the technician must still hear of them.
            hidden = {"fault", "games_overwritten"}
            if before.table in last_pulls(opened):
                hidden.add("clock_unset")
            result = pull(self._link, opened, progress, trust_date)
            after, questions = table_status(self._link, opened), review(opened).questions
        problems = {p.code: p for p in [*before.problems, *after.problems] if p.code in hidden}
        problems |= {problem.code: problem for problem in after.problems}
        if not result.date_is_sound:
            message = "This computer's date was not accepted, so games may go undated."
            advice = " Correct it, or if it is right, run `oracle pull --trust-date`."
            problems["date_rejected"] = Problem("date_rejected", message + advice)
        return Pulled(
            table=result.status.table,
            name=after.name,
            virtual=after.virtual,
            new_games=result.new_games,
            missed_games=result.missed_games,
            missed=[Missed(gap[0], gap[-1]) for gap in result.missed],
            archive=str(archive_file(archive)),
            healthy=not problems,
            problems=list(problems.values()),
            questions=questions,
            details=result,
        )

    def set(
        self, changes: Mapping[str, object], archive: str | Path | None = None
    ) -> SettingsChanged:
        """The archive is told too, so that a replacement Pico gets the same settings."""
        done = change_settings(self._link, changes)
        try:
            with self._open_if_there(archive) as opened:
                if opened:
                    with writing(opened):
                        update_settings(opened, done.table, done.settings)
        except OracleError as error:
            raise OracleError(
                f"The table has its new settings, but the archive does not: {error} "
                "The next pull records them."
            ) from None
        return done

    def restore(
        self,
        archive: str | Path | None = None,
        table: str | None = None,
        score: tuple[int, int] | None = None,
        own_games: str | None = None,
        approve: Callable[[restoring.Proposal], None] = lambda proposal: None,
        progress: Progress = unreported,
    ) -> restoring.Restored:
        """`score` is Player's and Machine's points. `approve` can stop it by raising."""
        path = archive_file(archive)
        if not (score or path.exists()):
            raise BadInputError(
                f"No archive at {path}. Name the old one with --archive, "
                "or give the score with --player and --machine."
            )
        if score and not all(0 <= points <= restoring.MOST_POINTS for points in score):
            raise BadInputError(f"A score must be from 0 to {restoring.MOST_POINTS:,}.")
        own = OwnGames(own_games) if own_games else None
        with open_archive(path, True, self._on_backup) as opened:
            proposal = restoring.propose(self._link, opened, table, score, own, progress)
            approve(proposal)
            return restoring.restore(self._link, opened, proposal, progress)

    def _open_if_there(
        self, archive: str | Path | None
    ) -> AbstractContextManager[sqlite3.Connection | None]:
        path = archive_file(archive)
        return open_archive(path, True, self._on_backup) if path.exists() else nullcontext()


@contextmanager
def connect(
    port: str | None = None, on_backup: Callable[[Path], None] = lambda backup: None
) -> Iterator[ConnectedTable]:
    """`port` is a serial device or a socket:// URL. With none, it is the one table on USB.

    `on_backup` is told where the old archive is kept, if one has to be upgraded.
    """
    with connection.connect(port) as link:
        yield ConnectedTable(link, on_backup)
