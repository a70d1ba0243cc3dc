"""Archives made without a table, for cases that would take too long to play."""

import struct
from datetime import datetime
from random import Random

from oracle import machines
from oracle.machines.machine import toss
from oracle.store.records import RESTORE, RESTORE_DATA, Note
from oracle_host.archive import intake, stints
from oracle_host.archive.database import open_archive
from oracle_host.archive.history import Pull
from oracle_host.archive.stints import FIRST_POWER_ON, NEW
from oracle_host.curator.batch import Game

TABLE = "a1e5000000000000"


def at(moment):
    return int(datetime.fromisoformat(moment).timestamp())


NOON = at("2027-03-10T12:00Z")


def game(presses, machine="notebook", crowd_table=b"", **changes):
    """Played against the real machine, at one press a second."""
    predictor, coin, guesses = machines.create(machine, crowd_table), Random(presses), ""
    for press in presses:
        guess = toss(predictor.odds(), coin.getrandbits(2))
        predictor.learn(press == "R", guess)
        guesses += "LR"[guess]
    played = scored(presses, guesses)
    return played._replace(machine=machine, **changes)


def scored(presses, guesses):
    hits = sum(press == guess for press, guess in zip(presses, guesses, strict=True))
    course = (NOON, len(presses) - 1.0, "finished", "notebook", 0)
    return Game(TABLE, 0, *course, presses, guesses, len(presses) - hits, hits)


def peeked(length):
    """A game in which the player always knew the notebook's guess."""
    predictor, presses, guesses = machines.create("notebook"), "", ""
    for _ in range(length):
        guess = toss(predictor.odds(), 0)
        predictor.learn(1 - guess, guess)
        presses, guesses = presses + "RL"[guess], guesses + "LR"[guess]
    return scored(presses, guesses)


def add_table(path, games, table=TABLE, virtual=False, opening=1, overwritten=(), **pull):
    """Numbers the games from 1. The score is that of those since opening, unless given."""
    games = [each._replace(table_id=table, number=n) for n, each in enumerate(games, 1)]
    public = games[opening - 1 :]
    last_pull = {
        "table_id": table,
        "virtual": virtual,
        "at": NOON,
        "firmware": "1.0.0",
        "player_points": sum(each.player_points for each in public),
        "machine_points": sum(each.machine_points for each in public),
        "next_to_end": len(games) + 1,
        "settings": "{}",
        "crowd": b"",
        **dict.fromkeys(("in_play_player", "in_play_machine", "score_lost"), 0),
        **dict.fromkeys(("left_presses", "right_presses"), 0),
    }
    with open_archive(path, create=True) as archive, archive:
        fill(archive, table, [each for each in games if each.number < opening], overwritten)
        if opening > 1:
            zeroing = struct.pack(RESTORE_DATA, 1, 1, 0, 0)
            intake.add_note(archive, table, Note(opening, RESTORE, zeroing))
        fill(archive, table, public, overwritten)
        intake.add_pull(archive, Pull(**last_pull | pull))


def fill(archive, table, games, overwritten):
    """Adds rows, sound or not, to the table's last stint."""
    known = stints.read_stints(archive, table)
    stint = known[-1] if known else stints.begin_stint(archive, table, NEW, FIRST_POWER_ON)
    archive.executemany(
        f"INSERT INTO games VALUES ({','.join('?' * len(Game._fields))}, {stint.id}, 0, NULL)",
        (each for each in games if each.number not in overwritten),
    )
    if games:
        end = stints.Moment(games[-1].number + 1, stint.end.score)
        stints.advance(archive, stint, end)
        stints.advance(archive, stint, end._replace(score=stints.logged(archive, stint)[1]))
