"""What `oracle decide` does. A table is given by its name, or by the start of its id."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from oracle_host.archive import decisions
from oracle_host.archive.database import check_soundness, writing
from oracle_host.archive.decisions import Decision
from oracle_host.archive.exhibits import Exhibit, exhibit_of, named_table
from oracle_host.archive.games import REPEAT_STEP
from oracle_host.archive.ledger import read_ledgers
from oracle_host.archive.questions import Question, open_questions
from oracle_host.archive.stints import read_stints
from oracle_host.errors import BadInputError

BY_COMMAND = "decided by hand"


@dataclass(frozen=True)
class Review:
    decisions: list[Decision]
    questions: list[Question]


def review(archive: sqlite3.Connection) -> Review:
    return Review(decisions.read_decisions(archive), open_questions(archive, read_ledgers(archive)))


def continues(archive: sqlite3.Connection, table: str, earlier_table: str) -> Decision:
    with _changing(archive):
        table, later = _find(archive, table)
        earlier_table, earlier = _find(archive, earlier_table)
        if later.id == earlier.id:
            raise BadInputError(f"{table} and {earlier_table} are one exhibit already.")
        _check_alike(later, earlier)
        if _really_follows(archive, earlier, later):
            raise BadInputError(
                f"{earlier_table} took over from {table}, and not the other way round. "
                f"Run `oracle decide continues {earlier_table} {table}`."
            )
        newest = read_stints(archive)[-1].id
        return decisions.record(
            archive, decisions.CONTINUES, table, newest, BY_COMMAND, other_table=earlier_table
        )


def apart(archive: sqlite3.Connection, table: str) -> Decision:
    with _changing(archive):
        table, exhibit = _find(archive, table)
        if len(exhibit.table_ids) > 1:
            raise BadInputError(
                f"A decision joins {table} to another table. Find it with `oracle decide list`, "
                "and undo it first."
            )
        newest = read_stints(archive)[-1].id
        return decisions.record(archive, decisions.APART, table, newest, BY_COMMAND)


def open_at(archive: sqlite3.Connection, table: str, game: int | None) -> Decision:
    """`game` is numbered as in games.csv. With None, every game so far is a bench game."""
    with _changing(archive):
        table, exhibit = _find(archive, table)
        own = [p.stint for p in exhibit.parts if p.table_id == table and not p.overtaken]
        stint, number = own[-1].id, own[-1].end.next_game
        if game is not None:
            repeat, number = divmod(game, REPEAT_STEP)
            row = archive.execute(
                "SELECT stint FROM games WHERE table_id = ? AND number = ? AND repeat = ?",
                (table, number, repeat),
            ).fetchone()
            if row is None or row[0] not in [each.id for each in own]:
                raise BadInputError(f"Table {table} has no game {game}. games.csv lists them.")
            stint = row[0]
        return decisions.record(archive, decisions.OPEN, table, stint, BY_COMMAND, number)


def move(archive: sqlite3.Connection, stint: int, table: str) -> Decision:
    with _changing(archive):
        table, exhibit = _find(archive, table)
        found = next((each for each in read_stints(archive) if each.id == stint), None)
        if found is None:
            raise BadInputError(f"There is no stint {stint}. `oracle verify --ledger` lists them.")
        _check_alike(exhibit, exhibit_of(archive, found.table_id) or exhibit)
        return decisions.record(
            archive, decisions.MOVE, found.table_id, stint, BY_COMMAND, other_table=table
        )


def undo(archive: sqlite3.Connection, number: int) -> Decision:
    with _changing(archive):
        if number not in [decision.id for decision in decisions.standing(archive)]:
            raise BadInputError(f"No decision {number} is in force. See `oracle decide list`.")
        decisions.set_undone(archive, number)
    return next(each for each in decisions.read_decisions(archive) if each.id == number)


@contextmanager
def _changing(archive: sqlite3.Connection) -> Iterator[None]:
    check_soundness(archive)
    with writing(archive):
        yield


def _find(archive: sqlite3.Connection, start_of_id: str) -> tuple[str, Exhibit]:
    table = named_table(archive, start_of_id)
    exhibit = exhibit_of(archive, table)
    if exhibit is None:
        raise BadInputError(f"All of {table}'s games were moved. See `oracle decide list`.")
    return table, exhibit


def _really_follows(archive: sqlite3.Connection, one: Exhibit, other: Exhibit) -> bool:
    """Joined the wrong way round, the score handed from `other` to `one` would count twice."""
    asked = any((q.table, q.other_table) == (one.id, other.id) for q in review(archive).questions)
    is_newer = one.parts[0].stint.id > other.current.stint.id
    return (asked and is_newer) or (other.became in one.table_ids and not one.became)


def _check_alike(one: Exhibit, other: Exhibit) -> None:
    if one.pull.virtual != other.pull.virtual:
        raise BadInputError("A virtual table and a real one cannot share a history.")
