"""What the log does not say of a game: what decided each guess, its verdict and its tell.

The firmware's own code works them out once, as the game enters the archive. They are stored with
the version of the rule, and worked out again when that changes.
"""

import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

from oracle import machines, verdict
from oracle.machines.machine import COIN, CROWD, Machine, Why
from oracle.machines.notebook import LONGEST
from oracle.store.records import MOST_MOVES
from oracle_host.archive.conversion import watcher

_DECIDERS_RULE = 1  # raise it when a machine's `explain` would name another decider
RULE = 100 * verdict.RULE + _DECIDERS_RULE

# A decider is stored as one character. A digit is the length of the run of presses that decided.
DECIDERS = {str(length): str(length) for length in range(LONGEST + 1)}
DECIDERS |= {"c": "coin", "w": "crowd", "s": "situation"}

COLUMNS = """
    deciders TEXT,                  -- a character a press; null if its crowd table is unknown
    verdict TEXT,                   -- human or coin; null under 20 presses
    one_in INTEGER,                 -- at most one coin in so many plays like this
    tell_after TEXT,                -- the tell's four are null unless there is one
    tell_then TEXT,
    tell_times INTEGER,
    tell_of INTEGER,
    rule INTEGER NOT NULL DEFAULT 0 -- the version of the rule behind these; 0 for none yet
"""
# So that finding nothing to do takes no time, however many games there are.
INDEXES = (
    "CREATE INDEX IF NOT EXISTS games_by_rule ON games (rule)",
    "CREATE INDEX IF NOT EXISTS games_unexplained ON games (crowd) WHERE deciders IS NULL",
)

_GAMES_AT_ONCE = 1000
_BITS = bytes.maketrans(b"LR", b"\0\1")


class Analysis(NamedTuple):
    """The values of COLUMNS."""

    deciders: str | None = None
    verdict: str | None = None
    one_in: int | None = None
    tell_after: str | None = None
    tell_then: str | None = None
    tell_times: int | None = None
    tell_of: int | None = None
    rule: int = RULE


def analyse(
    machine: str, crowd: int, presses: str, guesses: str, crowds: Mapping[int, bytes]
) -> Analysis:
    """A damaged game gets an empty analysis. It is for `verify` to name it."""
    if damage_in(machine, presses, guesses):
        return Analysis()
    pressed, guessed = (text.encode().translate(_BITS) for text in (presses, guesses))
    deciders = None
    if not crowd or crowd in crowds:
        deciders = _replay(machines.create(machine, crowds.get(crowd, b"")), pressed, guessed)
    found = verdict.judge(pressed)
    if found is None:
        return Analysis(deciders)
    judged = deciders, "human" if found.human else "coin", found.one_in
    if tell := found.tell:
        return Analysis(*judged, tell.after, tell.then, tell.times, tell.of)
    return Analysis(*judged)


def bring_up_to_date(archive: sqlite3.Connection, crowds: Mapping[int, bytes]) -> None:
    """Analyses the games of another rule, and those whose crowd table has since been pulled.

    It commits as it goes, so a pull is not kept waiting and an interruption loses little.
    """
    query = (
        "SELECT rowid FROM games WHERE rule < ? OR rule > ? UNION SELECT rowid FROM games"
        f" WHERE deciders IS NULL AND crowd IN ({', '.join('?' * len(crowds))})"
    )
    stale = [row for (row,) in archive.execute(query, (RULE, RULE, *crowds))]
    read = "SELECT machine, crowd, presses, guesses FROM games WHERE rowid = ?"
    write = f"UPDATE games SET {' = ?, '.join(Analysis._fields)} = ? WHERE rowid = ?"
    for done in range(0, len(stale), _GAMES_AT_ONCE):
        watcher.get().progress(done, len(stale))
        analysed = [
            (*analyse(machine, crowd, presses, guesses, crowds), row)
            for row in stale[done : done + _GAMES_AT_ONCE]
            for machine, crowd, presses, guesses in archive.execute(read, (row,))
        ]
        archive.execute("SAVEPOINT analysis")
        archive.executemany(write, analysed)
        archive.execute("RELEASE analysis")
    watcher.get().progress(1, 1)


def decider_of(machine: Machine, why: Why) -> str:
    """A key of DECIDERS."""
    if why.decider in (COIN, CROWD):
        return "c" if why.decider == COIN else "w"
    return str(LONGEST - why.decider) if machine.rows == LONGEST + 1 else "s"


def damage_in(machine: str, presses: object, guesses: object) -> str | None:
    """Why an archived game cannot be replayed."""
    if machine not in machines.NAMES:
        return "its machine is unknown"
    if not (isinstance(presses, str) and isinstance(guesses, str)):
        return "its presses are not text"
    paired = len(presses) == len(guesses) <= MOST_MOVES and set(presses + guesses) <= {"L", "R"}
    return None if paired else "its presses and guesses do not pair up"


def _replay(machine: Machine, presses: bytes, guesses: bytes) -> str:
    why, deciders = Why(), []
    for press, guess in zip(presses, guesses, strict=True):
        machine.odds()
        machine.explain(why)
        deciders.append(decider_of(machine, why))
        machine.learn(press, guess)
    return "".join(deciders)
