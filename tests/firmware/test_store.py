from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle import checksum
from oracle.drive import SLOT_COUNT
from oracle.store import checkpoint, marks, page, records
from oracle_host.virtual.flash import SECTOR, SIZE, SLOTS, Flash
from tests.support import stores
from tests.support.bench import RESULT_MS, some_presses


def score_of(games):
    moves = [m for n in range(1, games + 1) for m in stores.honest_game(n % 251, 100)]
    hits = sum(press == guess for press, guess in moves)
    return len(moves) - hits, hits


@pytest.mark.parametrize(("length", "games"), [(100, 16_400), (20, 4_000), (200, 400)])
def test_ten_years_wear_no_sector_past_half_its_life(length, games):
    flash = stores.flash_with(games, length)
    ten_years = 30_000 * 3653 / (games * length)
    assert flash.erases[0] * ten_years < 50_000
    slots = [erases for sector, erases in flash.erases.items() if sector]
    assert sum(slots) <= flash.erases[0] and max(slots) <= 8
    if length == 100:
        store = stores.open_store(flash)
        assert 1 < store.slots.oldest_game <= games - 15_000
        assert max(slots) * ten_years < 1_000


def test_start_up_writes_nothing_until_the_power_is_steady(bench):
    table = bench()
    table.wait(4_500)
    assert table.flash.operations == 0
    table.wait(1_000)
    written, table_id = table.flash.operations, table.status().table
    table.power_cycle()
    table.wait(20_000)
    assert table.flash.operations == written > 0 and table.status().table == table_id


def test_a_used_pico_starts_as_a_new_table(bench):
    table = bench(Flash(bytearray(Random(1).randbytes(SIZE))))
    table.press("LRL")
    table.power_cycle()
    status = table.status()
    assert sum(table.score()) == 3 and not (status.totals.score_lost or status.damaged_slots)


@pytest.mark.parametrize("damage", ["head", "body", "erased"])
def test_a_damaged_slot_costs_only_its_own_games(bench, damage):
    whole = stores.flash_with(260)
    for slot, held in stores.pages_in(whole).items():
        flash, at = stores.copy_of(whole), stores.slot_at(slot)
        if damage == "erased":
            flash.cells[at] = b"\xff" * SECTOR
        else:
            flash.cells[at.start + (20 if damage == "head" else 500)] ^= 1
        table = bench(flash, GAME_LENGTH=20)
        lost = set(range(1, 261)) - {game.number for game in table.games()}
        assert lost <= set(range(held.first_game, held.totals.next_game))
        assert table.score() == score_of(260)
        store = stores.open_store(stores.copy_of(flash))
        stores.store_games(store, 80)
        assert (store.totals.player_points, store.totals.machine_points) == score_of(340)


def test_one_bad_bit_in_the_journals_header_costs_nothing(bench):
    flash = stores.flash_with(50)
    flash.cells[10] ^= 4
    assert bench(flash).score() == score_of(50)


def test_a_lost_journal_and_a_damaged_slot_still_leave_the_last_checkpoint(bench):
    flash = stores.flash_with(80)
    slot, newest = max(stores.pages_in(flash).items(), key=lambda item: item[1].totals.sequence)
    flash.cells[:SECTOR] = b"\xff" * SECTOR
    flash.cells[stores.slot_at(slot).start + 900] ^= 1
    assert bench(flash).score() == score_of(newest.totals.next_game - 1)


@pytest.mark.parametrize("games", [5, 80])
def test_an_unreadable_score_is_never_a_quiet_zero(bench, games):
    flash = stores.flash_with(games)
    for start in [0, checkpoint.SIZE, *(stores.slot_at(n).start for n in stores.pages_in(flash))]:
        flash.cells[start + 18] ^= 1
    table = bench(flash, GAME_LENGTH=20)
    for _ in range(2):
        assert table.all_time_points() == ("--------", "--------")
        assert table.status().totals.score_lost
        table.play(some_presses(20))
        table.power_cycle()
    assert len(table.games()) == 2


def test_the_table_that_a_pico_continues_outlasts_its_log_and_its_journal():
    flash = stores.flash_with(3)
    store = stores.open_store(flash)
    own, totals = store.table, checkpoint.Checkpoint(b"an older")
    totals.next_game = 50_000
    assert store.restore(totals)
    while store.slots.oldest_game <= 51_000:
        assert store.slots.oldest_game == 0 or store.slots.oldest_game >= 50_000
        stores.store_games(store, 100, 2)
    for _ in range(2):
        store = stores.open_store(flash)
        assert (store.totals.table, store.table) == (own, b"an older")
        store.make_ready()
        flash.cells[:SECTOR] = b"\xff" * SECTOR


def test_starts_without_a_journal_use_up_no_more_than_one_slot():
    flash, spare = stores.flash_with(80), set()
    for _ in range(5):
        flash.cells[:SECTOR] = b"\xff" * SECTOR
        stores.open_store(flash).make_ready()
        spare.add(stores.open_store(flash).slots.spare)
    assert spare == {SLOT_COUNT - 2}


def test_a_bad_cell_in_the_journal_is_stepped_over(bench):
    table = bench()
    table.press("LL")
    table.flash.worn[table.status().journal_used] = 0xFF
    table.press("RRR")
    score = table.score()
    table.power_cycle()
    assert table.score() == score and sum(score) == 5


def test_a_worn_journal_falls_back_to_a_checkpoint_a_game(bench):
    table = bench(GAME_LENGTH=20)
    table.play("L" * 20)
    table.flash.worn = dict.fromkeys(range(200), 0xF0)
    for _ in range(3):
        table.play(some_presses(20))
    assert table.status().journal_worn
    table.power_cycle()
    assert sum(table.score()) == 80 and len(table.games()) == 4
    assert b"worn" in table.status().fault.data


def test_a_repair_that_is_cut_again_and_again_takes_one_page():
    flash = stores.flash_with(140)
    before = stores.pages_in(flash)
    for _ in range(5):
        flash.cells[:SECTOR] = b"\xff" * SECTOR
        stores.open_store(flash).make_ready()
    numbers = [{head.number for head in p.values()} for p in (before, stores.pages_in(flash))]
    assert numbers[1] - numbers[0] == {max(numbers[0]) + 1}


def test_a_worn_slot_is_passed_over(bench):
    flash = stores.on_the_brink(stores.flash_with(1), 20)
    flash.worn = {SLOTS + 1: 0xFF}
    table = bench(flash, GAME_LENGTH=20)
    table.play(some_presses(20))
    assert table.status().damaged_slots == 1
    table.power_cycle()
    assert len(table.games()) == table.status().next_to_end - 1 and stores.pages_in(flash)


def test_many_worn_slots_cost_no_game_on_any_day():
    flash = Flash()
    flash.worn = {SLOTS + slot * SECTOR + 5: 0xFF for slot in range(0, 7)}
    for day in range(1, 5):
        store = stores.open_store(flash)
        stores.store_games(store, 35)
        assert not store.log_failing and store.totals.sequence == day


def test_with_every_slot_worn_the_score_is_still_kept(bench):
    flash = stores.on_the_brink(stores.flash_with(1), 20)
    flash.worn = {SLOTS + slot * SECTOR + 1: 0xFF for slot in range(SLOT_COUNT)}
    table = bench(flash, GAME_LENGTH=20)
    before = sum(table.score())
    table.play(some_presses(20))
    table.play(some_presses(20))
    assert table.status().log_failing
    table.power_cycle()
    assert sum(table.score()) == before + 40


def test_copied_by_hand_it_plays_on_says_so_and_writes_nothing(bench):
    table = bench(installed=False, GAME_LENGTH=200)
    for game in range(20):  # more than the journal holds
        table.press(some_presses(200, game), every_ms=55, held_ms=25)
        table.wait(RESULT_MS)
    table.wait(16_000)
    seen = set()
    for _ in range(40):
        table.wait(1000)
        seen.add(table.card())
    assert any("NOT / SAVING" in card for card in seen) and sum(table.score()) == 4000
    assert table.flash.operations == 0


@given(st.binary(max_size=600))
def test_any_journal_bytes_can_be_read(noise):
    symbols = bytes(byte if byte % 9 == 0 else marks._SYMBOLS[byte % 70] for byte in noise)
    for entry in marks.read(bytes(marks.HEADER_SIZE) + symbols, 1):
        (again,) = records.unpack(entry.pack())
        assert vars(again) == vars(entry)


@given(st.binary(max_size=200))
def test_any_record_bytes_are_read_or_refused(data):
    try:
        entries = list(records.unpack(data))
    except ValueError as refusal:
        assert str(refusal) == "record cut short"
    else:
        assert sum(len(entry.pack()) for entry in entries) == len(data)


@given(st.binary(min_size=page.HEAD_SIZE, max_size=300), st.integers(0, SECTOR - 1))
def test_a_slot_that_passes_its_checksums_with_nonsense_inside_stops_nothing(body, used):
    flash = Flash()
    slot = (checkpoint.Checkpoint(b"12345678").pack() + body).ljust(SECTOR - 4, b"\0")
    flash.cells[stores.slot_at(used % SLOT_COUNT)] = slot + checksum.of(slot)
    store = stores.open_store(flash, 20)
    stores.store_games(store, 1, 20)
    assert store.restore(store.totals_now())
    totals = stores.open_store(flash).totals
    assert totals.player_points + totals.machine_points == 20
