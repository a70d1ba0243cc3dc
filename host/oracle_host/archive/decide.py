"""What `oracle decide` does. A table is given by its name, or by the start of its id."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from oracle_host.archive import decisions, games
from oracle_host.archive.database import check_soundness, writing
from oracle_host.archive.decisions import APART, CONTINUES, MOVE, OPEN, Decision
from oracle_host.archive.ledger import read_ledgers
from oracle_host.archive.questions import Question, open_questions
from oracle_host.archive.stints import read_stints
from oracle_host.archive.tables import ArchivedTable, named_table, table_with
from oracle_host.errors import BadInputError


@dataclass(frozen=True)
class Review:
    decisions: list[Decision]
    questions: list[Question]


def review(archive: sqlite3.Connection) -> Review:
    return Review(decisions.read_decisions(archive), open_questions(archive, read_ledgers(archive)))


def continues(archive: sqlite3.Connection, table: str, earlier_table: str) -> Decision:
    with _changing(archive):
        later, earlier = named_table(archive, table), named_table(archive, earlier_table)
        if later.id == earlier.id:
            raise BadInputError(f"{table} and {earlier_table} are one table already.")
        _check_alike(later, earlier)
        if _really_follows(archive, earlier, later):
            raise BadInputError(
                f"{earlier.id} took over from {later.id}, and not the other way round. "
                f"Run `oracle decide continues {earlier.id} {later.id}`."
            )
        newest = read_stints(archive)[-1].id
        return decisions.record(archive, CONTINUES, later.id, newest, other_table=earlier.id)


def apart(archive: sqlite3.Connection, table: str) -> Decision:
    with _changing(archive):
        found = named_table(archive, table)
        return decisions.record(archive, APART, found.id, read_stints(archive)[-1].id)


def open_at(
    archive: sqlite3.Connection, table: str, game: int | None, repeat: int | None = None
) -> Decision:
    """`game` and `repeat` are as in games.csv. With no `game`, every game so far is a test."""
    with _changing(archive):
        found = named_table(archive, table)
        if game is None:
            last = found.current.stint
            return decisions.record(archive, OPEN, found.id, last.id, last.end.next_game)
        logged_as = next((i for i in found.table_ids if i.startswith(table.lower())), found.id)
        own = [part.stint.id for part in found.parts if not part.overtaken]
        holders = enumerate(games.stints_using(archive, logged_as, game))
        matches = [stint for at, stint in holders if stint in own and repeat in (None, at)]
        if len(matches) > 1:
            raise BadInputError(f"{table} has several games {game}. Add games.csv's --repeat.")
        if not matches:
            raise BadInputError(f"Table {found.id} has no game {game}. games.csv lists them.")
        return decisions.record(archive, OPEN, logged_as, matches[0], game)


def move(archive: sqlite3.Connection, stint: int, table: str) -> Decision:
    with _changing(archive):
        source, target = table_with(archive, stint), named_table(archive, table)
        if source is None:
            raise BadInputError(f"There is no stint {stint}. `oracle verify --ledger` lists them.")
        _check_alike(source, target)
        return decisions.record(archive, MOVE, source.id, stint, other_table=target.id)


def undo(archive: sqlite3.Connection, number: int) -> Decision:
    with _changing(archive):
        if number not in [decision.id for decision in decisions.standing(archive)]:
            raise BadInputError(f"No decision {number} is in force. See `oracle decide list`.")
        archive.execute("UPDATE decisions SET undone = TRUE WHERE id = ?", (number,))
    return next(each for each in decisions.read_decisions(archive) if each.id == number)


@contextmanager
def _changing(archive: sqlite3.Connection) -> Iterator[None]:
    check_soundness(archive)
    with writing(archive):
        yield


def _really_follows(archive: sqlite3.Connection, one: ArchivedTable, other: ArchivedTable) -> bool:
    """Joined the wrong way round, the score handed from `other` to `one` would count twice."""
    asked = any((q.table, q.other_table) == (one.id, other.id) for q in review(archive).questions)
    is_newer = one.parts[0].stint.id > other.current.stint.id
    return (asked and is_newer) or (other.became in one.table_ids and not one.became)


def _check_alike(one: ArchivedTable, other: ArchivedTable) -> None:
    if one.virtual != other.virtual:
        raise BadInputError("A virtual table and a real one cannot share a history.")
