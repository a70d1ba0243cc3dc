"""The firmware's store without the loop around it, to write years of games in seconds."""

import lzma
from functools import cache
from pathlib import Path
from random import Random
from types import SimpleNamespace

from oracle import checksum
from oracle.drive import SLOT_COUNT, SLOT_FILE
from oracle.machines.machine import toss
from oracle.machines.notebook import Notebook
from oracle.store import marks, page, records
from oracle.store.records import FINISHED
from oracle_host.files.firmware import code_files
from oracle_host.virtual.flash import SECTOR, SLOTS, Flash
from oracle_host.virtual.interpreter import Interpreter
from oracle_host.virtual.storage import Drive, Nvm

RELEASES = Path(__file__).parents[1] / "releases"


def open_store(flash, game_length=100, seed=0, machine=0):
    flash.wait = lambda ms: None
    drive = Drive({}, flash, installed=True)
    drive.hidden = True
    os = SimpleNamespace(sync=drive.sync, urandom=Random(seed).randbytes)
    load = Interpreter(code_files(), {"os": os}, drive.open).load
    journal = load("oracle.store.journal").Journal(Nvm(flash))
    slots = load("oracle.store.slots").Slots(drive.open(SLOT_FILE, "r+b"))
    return load("oracle.store.store").Store(journal, slots, game_length, machine, 0)


@cache
def honest_game(seed, length):
    """(press, guess) pairs that the notebook could really have played."""
    chance, notebook, moves = Random(seed), Notebook(), []
    for _ in range(length):
        moves.append((chance.getrandbits(1), toss(notebook.odds(), chance.getrandbits(2))))
        notebook.learn(*moves[-1])
    return moves


def store_games(store, count, length=100):
    for _ in range(count):
        moves = honest_game(store.totals.next_game % 251, length)
        store.start_game(1, False)
        for press, guess in moves:
            store.add_move(press, guess)
        store.end_game(FINISHED, 300)


def on_the_brink(flash, length=100):
    """A copy whose journal will roll over when one more game has ended."""
    fitting = _games_that_fit(flash, length)
    while fitting > 1:
        flash = copy_of(flash)
        store_games(open_store(flash, length), max(1, fitting - 2), length)
        fitting = _games_that_fit(flash, length)
    return copy_of(flash)


def _games_that_fit(flash, length):
    store = open_store(copy_of(flash), length)
    store.make_ready()
    sequence, games = store.totals.sequence, 0
    while store.totals.sequence == sequence:
        store_games(store, 1, length)
        store.make_ready()
        games += 1
    return games


def slot_at(number):
    return slice(SLOTS + number * SECTOR, SLOTS + (number + 1) * SECTOR)


def pages_in(flash):
    """The pages in whole slots, by slot."""
    slots = {number: bytes(flash.cells[slot_at(number)]) for number in range(SLOT_COUNT)}
    heads = {number: page.head(data) for number, data in slots.items() if checksum.holds(data)}
    return {number: head for number, head in heads.items() if head}


def games_in(flash):
    """Each game's moves by its number, from the slots and the journal."""
    journal = flash.cells[:SECTOR]
    start = marks.header(journal)
    entries = [*marks.read(journal, start.next_game)] if start else []
    for number, found in pages_in(flash).items():
        entries += records.unpack(found.records(flash.cells[slot_at(number)]))
    return {game.number: game.moves for game in entries if isinstance(game, records.GameRecord)}


def full_flash_of(release):
    """As that release's store left it: the log has wrapped, and the journal is full."""
    packed = (RELEASES / f"full-flash-{release}.bin.xz").read_bytes()
    return Flash(bytearray(lzma.decompress(packed)))


def copy_of(flash):
    return Flash(bytearray(flash.cells))


def flash_with(games, length=100):
    flash = Flash()
    store = open_store(flash, length)
    store_games(store, games, length)
    store.make_ready()
    return flash


def flash_with_score(player, machine):
    flash = flash_with(1)
    store = open_store(flash)
    store.totals.player_points, store.totals.machine_points = player, machine
    store.journal.restart(store.totals)
    store.journal.save()
    return flash


@cache
def _wrapped_log(length):
    flash = Flash()
    store = open_store(flash)
    while store.slots.oldest_game <= 1:
        store_games(store, 100, length)
    store.make_ready()
    return flash


def wrapped_log(length=100):
    """A log that has begun to overwrite its oldest games. Short games make it sooner."""
    return copy_of(_wrapped_log(length))
