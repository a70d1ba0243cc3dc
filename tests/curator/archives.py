"""Archives made without a table, for cases that would take too long to play."""

from datetime import datetime
from random import Random

from oracle import machines
from oracle.machines.machine import toss
from oracle_host.archive import decisions, stints
from oracle_host.archive.analysis import analyse
from oracle_host.archive.database import open_archive
from oracle_host.archive.points import Points
from oracle_host.archive.pulls import Pull, save_pull
from oracle_host.archive.stints import FIRST_POWER_ON, NEW, RESTORE, Moment
from oracle_host.curator.games import Game

TABLE = "a1e5000000000000"
COIN_LIKE = "LLLLRLRRRRRLLRLRLLLRRRLRRLLLLLRR"
LOGGED = Game._fields[: Game._fields.index("repeat")]


def at(moment):
    return int(datetime.fromisoformat(moment).timestamp())


NOON = at("2027-03-10T12:00Z")


def game(presses, machine="notebook", **changes):
    """Played against the real machine, at one press a second."""
    predictor, coin, guesses = machines.create(machine), Random(presses), ""
    for press in presses:
        guess = toss(predictor.odds(), coin.getrandbits(2))
        predictor.learn(press == "R", guess)
        guesses += "LR"[guess]
    return scored(presses, guesses, machine)._replace(**changes)


def scored(presses, guesses, machine="notebook"):
    hits = sum(press == guess for press, guess in zip(presses, guesses, strict=True))
    course = (NOON, len(presses) - 1.0, "finished", machine, 0)
    found = analyse(machine, 0, presses, guesses, {})._asdict()
    del found["rule"]
    return Game(TABLE, 0, *course, presses, guesses, len(presses) - hits, hits, **found)


def peeked(length):
    """A game in which the player always knew the notebook's guess."""
    predictor, presses, guesses = machines.create("notebook"), "", ""
    for _ in range(length):
        guess = toss(predictor.odds(), 0)
        predictor.learn(1 - guess, guess)
        presses, guesses = presses + "RL"[guess], guesses + "LR"[guess]
    return scored(presses, guesses)


def add_table(
    path, games, table=TABLE, virtual=False, opening=1, overwritten=(), pulled=NOON, **pull
):
    """Numbers the games from 1. The score is that of those since opening, unless given."""
    games = [each._replace(table_id=table, number=n) for n, each in enumerate(games, 1)]
    public = games[opening - 1 :]
    last_pull = {
        "table_id": table,
        "virtual": virtual,
        "at": pulled,
        "trusted_time": pulled,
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
        stint = stints.begin_stint(archive, table, NEW, FIRST_POWER_ON)
        if opening > 1:
            fill(archive, stint, games[: opening - 1], overwritten)
            zeroed = Moment(opening, Points())
            stint = stints.begin_stint(archive, table, RESTORE, zeroed)
            decisions.record(archive, decisions.OPEN, table, stint.id, opening)
        fill(archive, stint, public, overwritten)
        final = Pull(**last_pull | pull, stint=stint.id)
        stints.advance(archive, stint, final.moment)
        save_pull(archive, final)


def fill(archive, stint, games, overwritten=()):
    """Adds rows, sound or not. They are analysed when the archive is next opened."""
    insert(archive, stint.id, [each for each in games if each.number not in overwritten])
    if games:
        stints.advance(archive, stint, Moment(games[-1].number + 1, stint.end.score))
        stints.advance(archive, stint, stint.end._replace(score=stints.logged(archive, stint)[1]))


def insert(archive, stint_id, games):
    archive.executemany(
        f"INSERT INTO games (stint, {', '.join(LOGGED)}) VALUES (?{', ?' * len(LOGGED)})",
        ((stint_id, *each[: len(LOGGED)]) for each in games),
    )
