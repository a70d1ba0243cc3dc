"""A table on an open port, with what a technician can ask of it."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from oracle_host.archive.database import Progress, open_archive, unreported, writing
from oracle_host.archive.decide import review
from oracle_host.archive.points import Points
from oracle_host.archive.pulls import last_pull
from oracle_host.archive.questions import Question
from oracle_host.archive.setups import update_settings
from oracle_host.errors import BadInputError, OracleError
from oracle_host.files.places import archive_file
from oracle_host.link import connection
from oracle_host.technician import restore as restoring
from oracle_host.technician.dates import is_a_date
from oracle_host.technician.health import Problem
from oracle_host.technician.pull import PullResult, pull
from oracle_host.technician.restore_plan import BENCH, VISITORS, Plan
from oracle_host.technician.settings import SettingsChanged, change_settings
from oracle_host.technician.status import TableStatus, table_status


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
    redated_games: int  # that a wrong clock had dated
    archive: str
    healthy: bool
    problems: list[Problem]
    questions: list[Question]  # that `oracle decide` settles
    details: PullResult = field(repr=False)


class ConnectedTable:
    """With no `archive`, each method uses the one in the data folder."""

    def __init__(self, link: connection.Connection, progress: Progress = unreported) -> None:
        self._progress = progress
        self._link = link

    def status(self, archive: str | Path | None = None) -> TableStatus:
        with self._open_if_there(archive) as opened:
            return table_status(self._link, opened)

    def pull(self, archive: str | Path | None = None, trust_date: bool = False) -> Pulled:
        with self._open(archive) as opened:
            before = table_status(self._link, opened)
            # The pull itself clears these, but the technician must still hear of them.
            hidden = {"fault", "games_overwritten"}
            if last_pull(opened, before.pico, before.table):
                hidden.add("clock_unset")
            result = pull(self._link, opened, self._progress, trust_date)
            after, questions = table_status(self._link, opened), review(opened).questions
        problems = {p.code: p for p in [*before.problems, *after.problems] if p.code in hidden}
        problems |= {problem.code: problem for problem in after.problems}
        if not result.date_is_sound:
            problems["date_rejected"] = Problem("date_rejected", _date_warning(result))
        return Pulled(
            table=result.status.table,
            name=after.name,
            virtual=after.virtual,
            new_games=result.new_games,
            missed_games=sum(map(len, result.missed)),
            missed=[Missed(gap[0], gap[-1]) for gap in result.missed],
            redated_games=result.redated,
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
                        update_settings(opened, done.pico, done.table, done.changed)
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
        approve: Callable[[Plan], None] = unreported,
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
        if own_games not in (None, VISITORS, BENCH):
            raise BadInputError(f"own_games must be {VISITORS!r} or {BENCH!r}.")
        given = Points(*score) if score else None
        with self._open(path) as opened:
            plan = restoring.propose(self._link, opened, table, given, own_games, self._progress)
            approve(plan)
            return restoring.restore(self._link, opened, plan, self._progress)

    def _open(self, archive: str | Path | None) -> AbstractContextManager[sqlite3.Connection]:
        return open_archive(archive_file(archive), create=True)

    def _open_if_there(
        self, archive: str | Path | None
    ) -> AbstractContextManager[sqlite3.Connection | None]:
        return self._open(archive) if archive_file(archive).exists() else nullcontext()


@contextmanager
def connect(port: str | None = None, progress: Progress = unreported) -> Iterator[ConnectedTable]:
    """`port` is a serial device or a socket:// URL. With none, it is the one table on USB."""
    with connection.connect(port) as link:
        yield ConnectedTable(link, progress)


def _date_warning(result: PullResult) -> str:
    times, unused = (result.pull.at, result.pull.trusted_time), "The table's clock was left alone."
    if times[1] is None or not is_a_date(times[0]):
        return f"This computer's date is wrong. {unused} Correct it, and pull again."
    today, known = (time.strftime("%Y-%m-%d %H:%M", time.localtime(each)) for each in times)
    return (
        f"This computer says {today}, but the table's last known time is {known}. {unused} "
        "Correct the computer's date, or if it is right, run `oracle pull --trust-date`."
    )
