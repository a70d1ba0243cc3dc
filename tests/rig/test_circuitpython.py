"""The UF2 that `oracle install` builds, on real CircuitPython. See docs/contributing.md."""

import csv
import struct
import subprocess
from itertools import cycle, groupby
from random import Random

import pytest

from oracle.link import codec
from oracle.store import records
from oracle_host.files.firmware import code_files
from oracle_host.install import fat12
from oracle_host.install.compiler import compiled
from oracle_host.install.image import drive_files
from oracle_host.link import connection, requests
from oracle_host.virtual import leds
from oracle_host.virtual.flash import Flash
from tests.rig.rig import DRIVE_OFFSET, NVM_OFFSET, flash_image, write_uf2
from tests.rig.table import DATA_PORT, SLOTS_OFFSET, RigTable, installed
from tests.support import stores
from tests.support.bench import letters, some_presses
from tests.support.tiers import need_path, need_program

CIRCUITPYTHON = need_path("CIRCUITPYTHON_UF2", "CircuitPython's UF2 for the Raspberry Pi Pico")
need_program("node")
SHORT = {"GAME_LENGTH": "20"}


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """The emulator is several times slower than a Pico."""
    for name in ("FIRST_ANSWER_SECONDS", "ANSWER_SECONDS", "ASK_AGAIN_SECONDS"):
        monkeypatch.setattr(connection, name, 300)


@pytest.fixture
def build(oracle, tmp_path):
    def run(settings):
        (tmp_path / "s.toml").write_text(settings, encoding="utf-8")
        options = ("--settings", tmp_path / "s.toml", "--output", tmp_path / "table.uf2")
        assert oracle("install", "--circuitpython", CIRCUITPYTHON, *options).code == 0
        return tmp_path / "table.uf2"

    return run


def writes_only_its_own(table):
    return all(
        NVM_OFFSET <= op.offset < DRIVE_OFFSET or op.offset >= SLOTS_OFFSET
        for op in table.flash_ops
    )


def test_a_game_outlives_the_power_and_is_exported_as_played(build, ask, oracle, tmp_path):
    presses = some_presses(100)
    with RigTable(flash_image(build(""))) as table:
        table.await_attract()
        assert table.flash_ops == []
        table.run(5500)
        guesses = ""
        for press in presses:
            table.press(press)
            assert table.marker()[0] == press
            guesses += table.marker()[1]
        hits = sum(a == b for a, b in zip(presses, guesses, strict=True))
        table.run(1000)
        assert table.scoreboards() == (str(100 - hits), str(hits)) and "COIN" in table.card()
        table.restart()
        assert table.all_time_points() == (str(100 - hits), str(hits))
        assert ask(table, "pull", "--json").json["new_games"] == 1
        assert ask(table, "status").code == 0 and writes_only_its_own(table)
    assert oracle("verify").code == oracle("export", tmp_path / "out").code == 0
    with (tmp_path / "out/games.csv").open(encoding="utf-8-sig", newline="") as file:
        (game,) = csv.DictReader(file)
    assert (game["presses"], game["guesses"], game["ending"]) == (presses, guesses, "finished")


def test_every_scene_of_a_visit():
    flash = installed(CIRCUITPYTHON, drive_files(SHORT, b""), stores.flash_with(40, 20))
    with RigTable(flash) as table:
        cards = []

        def watch(seconds):
            for _ in range(seconds):
                table.run(1000)
                lines = table.card().split(" / ")
                cards.append(next(line for line in lines if not line[:1].isdigit()))

        table.await_attract()
        watch(16)
        table.press("LR" * 5)
        watch(10)
        table.press("R", every_ms=600)
        table.press("LR" * 5)
        watch(16)
        assert table.stops == []
    assert [card for card, _ in groupby(cards)] == [
        *("PLAYERS", "MACHINE", "CAN YOU", "IT TRIES", "PRESS", "DEMO"),
        *("GOT YOU", "IT SAID R", "GOT YOU", "NEW"),
        *("IT WINS", "YOU", "ONLY 1 IN", "YOU BEAT", "LAST"),
    ]


@pytest.mark.parametrize("slow_work", ["rollover", "repair"])
def test_no_press_is_lost_to_slow_work_on_the_flash(slow_work):
    """Eight presses a second from the first erase on, which holds a whole press."""
    own = stores.on_the_brink(stores.flash_with(40), 20)
    if slow_work == "repair":
        stores.store_games(stores.open_store(own, 20), 1, 20)
    flash = installed(CIRCUITPYTHON, drive_files(SHORT, b""), own)

    def visit(plan):
        with RigTable(flash) as table:
            table.await_attract()
            if slow_work == "rollover":
                table.press("LRR" * 6)
                table.run(9700)
                table.press("L")  # for a new game
            for at, button in plan:
                table.plan_press(button, at)
            table.run(7000 if slow_work == "repair" else 3000)
            return [op.ms for op in table.flash_ops if op.op == "erase"], table.status().in_play

    (first, second), _ = visit([])
    between = range(int(first) + 125, int(second) - 110, 125)
    moments = [first + 4, *between, second + 4, second + 130]
    erases, in_play = visit([*zip(moments, cycle("RRL"))])
    assert erases[0] < moments[0] < erases[0] + 10 and sum(in_play) == len(moments)


def test_an_update_keeps_the_score_and_the_log(build):
    flash = installed(
        CIRCUITPYTHON, drive_files(SHORT, b""), stores.on_the_brink(stores.flash_with(40), 20)
    )
    with RigTable(flash) as table:
        table.await_attract()
        table.press(some_presses(20))
        table.run(2200)
        assert any(op.offset >= SLOTS_OFFSET for op in table.flash_ops) and writes_only_its_own(
            table
        )
        score, games = table.score(), [letters(game) for game in table.games()]
        requests.enter_bootloader(table.link)
        table.run(2000)
        assert table.stops[-1] == "bootloader"
        flash = table.dump()
    write_uf2(flash, build('MACHINE = "veteran"').read_bytes())
    with RigTable(flash) as table:
        table.await_attract()
        assert (table.score(), [letters(game) for game in table.games()]) == (score, games)
        assert requests.settings(table.link)["MACHINE"] == "veteran"


def test_a_used_pico_starts_clean(build):
    flash = bytearray(Random(1).randbytes(2 << 20))
    old_drive = fat12.build(
        {"/main.py": b"print(1)", "/code.txt": b"1/0", "/lib/neopixel.mpy": b"C"}
    )
    flash[DRIVE_OFFSET : DRIVE_OFFSET + len(old_drive)] = old_drive
    write_uf2(flash, build("").read_bytes())
    with RigTable(flash) as table:
        table.await_attract()
        assert table.all_time_points() == ("0", "0")
        table.press("LRL", every_ms=200)
        table.restart()
        assert sum(table.score()) == 3 and writes_only_its_own(table)


@pytest.mark.parametrize("share", [0.001, 0.5])
def test_a_cut_at_each_operation_of_a_rollover(share):
    full = stores.on_the_brink(stores.flash_with(40), 20)
    store = stores.open_store(full, 20)
    stores.store_games(store, 1, 20)
    score, last = (store.totals.player_points, store.totals.machine_points), store.totals.next_game
    flash = installed(CIRCUITPYTHON, drive_files(SHORT, b""), full)
    for operation in range(4):  # the slot's erase and program, then the journal's
        with RigTable(flash) as table:
            table.await_attract()
            table.cut_power(operation, share)
            table.press("L", every_ms=1500)
            assert table.stops == ["cut"] and table.flash_ops[-1].size == 4096
            table.restart()
            assert table.score() == score
            table.press("R", every_ms=1500)
            assert sum(table.score()) == sum(score) + 1 and writes_only_its_own(table)
            assert [game.number for game in table.games()] == [*range(1, last)]


@pytest.mark.parametrize(
    ("fault", "text"),
    [
        ("1 / 0", b"table._settle ZeroDivisionError"),
        ("[bytes(999) for _ in range(999)]", b"MemoryError"),
        ("time.sleep(99)", b"watchdog"),
        (
            "m = __import__('microcontroller'); m.on_next_reset(m.RunMode.SAFE_MODE); m.reset()",
            b"safe mode",
        ),
    ],
    ids=["exception", "memory", "hang", "safe mode"],
)
def test_after_a_fault_it_plays_again_by_itself(fault, text):
    path = "/lib/oracle/table.py"
    extra = f"""
settle = Table._settle
def _settle(self, now):
    if self.play.game.presses == 2: {fault}
    settle(self, now)
Table._settle = _settle
""".encode()
    files = drive_files({}, b"") | compiled({path: code_files()[path] + extra})
    with RigTable(installed(CIRCUITPYTHON, files, stores.flash_with(1))) as table:
        table.await_attract()
        table.press("LR", every_ms=200)
        while not table.stops:
            assert table.ms < 30_000
            table.run(100)
        table.await_attract()
        table.press("R", every_ms=300)
        assert sum(table.score()) == 103 and text in table.status().fault.data
        assert writes_only_its_own(table)


def test_a_button_that_is_jammed_at_power_on_is_logged():
    with RigTable(installed(CIRCUITPYTHON, drive_files({}, b""))) as table:
        table.plan_press("R", 0, held_ms=19_000)
        table.run(20_000)
        (note,) = table.log()
        assert struct.unpack(records.STUCK_DATA, note.data)[:2] == (1, 1) and table.stops == []


def test_selftest_restore_and_the_clock(ask, oracle):
    flash = installed(CIRCUITPYTHON, drive_files(SHORT, b""), stores.flash_with(1))
    with RigTable(flash, clock_chip=True) as table:
        table.await_attract()
        assert ask(table, "restore", "--player", 3507, "--machine", 5010, "--yes").code == 0
        assert ask(table, "selftest", "--json").json["mismatches"] == 0
        table.run(500)
        assert table.card() == "NO. 1 / NO. 2 / NO. 3 / NO. 4"
        table.run(33_000)
        assert table.all_time_points() == ("3 507", "5 010") and table.stops == []
        table.restart()
        table.press(some_presses(20))
        assert table.games()[-1].dated and table.status().clock == "set"


def test_the_desk_with_an_old_machine_and_a_bad_setting():
    files = drive_files({}, b"") | {
        "/settings.toml": b'LAYOUT = "desk"\nMACHINE = "seer"\nBRIGHTNESS = 0.5\nGAME_LENGTH = 20\n'
    }
    with RigTable(installed(CIRCUITPYTHON, files)) as table:
        table.run(15_000, until="frame")
        table.run(500)
        table.press(some_presses(20), every_ms=150)
        table.run(3000)
        assert {frame.pin for frame in table.frames} == {2} and table.stops == []
        # Its words are dimmed to the cap, which leaves 50 mA of 450 for the Pico.
        assert 385 < max(leds.milliamps(frame.grb) for frame in table.frames) <= 400
        assert sum(table.score()) == 20 and table.status().bad_settings == ["BRIGHTNESS"]


def test_copied_by_hand_it_plays_and_says_that_it_is_not_saving(ask, tmp_path):
    with RigTable(flash_image(CIRCUITPYTHON)) as stock:
        stock.run(5000)
        flash = stock.dump()
    (tmp_path / "drive.img").write_bytes(flash[DRIVE_OFFSET:])
    for name, content in code_files().items():
        (tmp_path / "files" / name[1:]).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "files" / name[1:]).write_bytes(content)
    copy = [need_program("mcopy"), "-so", "-i", tmp_path / "drive.img"]
    subprocess.run([*copy, *(tmp_path / "files").iterdir(), "::"], check=True)
    flash[DRIVE_OFFSET:] = (tmp_path / "drive.img").read_bytes()
    with RigTable(flash) as table:
        table.await_attract(20_000)
        table.run(7500)
        card = table.card()
        table.press("LRL")
        outcome = ask(table, "status")
        assert card == "NOT / SAVING" and sum(table.score()) == 3
        assert outcome.code == 4 and "oracle install" in outcome.out


@pytest.mark.parametrize("prints", [False, True])
def test_a_host_that_never_reads_the_console_stalls_only_firmware_that_prints(prints):
    files = drive_files({}, b"")
    # Text printed before the host has opened the port is dropped, and would stall nothing.
    wait = b"import supervisor\nwhile not supervisor.runtime.serial_connected: pass\n"
    files["/code.py"] = wait + b"print('.' * 2000)\n" * prints + files["/code.py"]
    with RigTable(installed(CIRCUITPYTHON, files)) as table:
        table.stop_reading(0)
        table.run(3500)
        table.send(0, b"typing at the console\r" * 10)
        table.run(3000)
        table.press("LRL", every_ms=150)
        assert bool(table.frames) != prints
        assert prints or (sum(table.score()) == 3 and table.stops == [])


def test_settings_changed_over_the_link_outlive_a_cut_and_an_update(build):
    changes = {"NAME": '東館 "É" \U0001f3b2', "MACHINE": "shannon", "GAME_LENGTH": "20"}
    with RigTable(installed(CIRCUITPYTHON, drive_files({"NAME": "Süd \\"}, b""))) as table:
        table.await_attract()
        assert requests.settings(table.link)["NAME"] == "Süd \\"
        requests.change_settings(table.link, changes)
        table.press(some_presses(20))
        table.cut_power(1)
        table.send(DATA_PORT, codec.Frame(codec.SET, b"torn", b"NAME=Never whole").encode())
        table.run(1500)
        assert table.stops == ["cut"] and writes_only_its_own(table)
        flash = table.dump()
    write_uf2(flash, build('NAME = "Süd \\\\"').read_bytes())
    with RigTable(flash) as table:
        table.await_attract()
        assert changes.items() <= requests.settings(table.link).items()
        assert [(game.machine, len(game.moves)) for game in table.games()] == [(2, 20)]


@pytest.mark.parametrize(("release", "name"), [("1.0.0", ""), ("1.1.0", "東館")])
def test_a_full_table_of_a_release_is_whole_after_cuts_in_its_first_start(release, name):
    """The update's first start is cut while it loads, and then in its first rollover."""
    old = stores.full_flash_of(release)
    store = stores.open_store(stores.copy_of(old))
    score = store.totals.player_points, store.totals.machine_points
    with RigTable(installed(CIRCUITPYTHON, drive_files({}, b""), old)) as table:
        table.run(2000)
        assert table.flash_ops == table.frames == []
        table.restart()
        table.cut_power(2)
        table.run(6500)
        assert table.stops == ["cut"] and writes_only_its_own(table)
        table.restart()
        assert table.score() == score and requests.settings(table.link)["NAME"] == name
        flash = table.dump()
    new = Flash(flash[NVM_OFFSET:DRIVE_OFFSET] + flash[SLOTS_OFFSET:])
    before, after = stores.games_in(old), stores.games_in(new)
    assert len(after) > 16_000 and after.items() <= before.items()
    # A full log makes room by dropping its oldest page, as that release would have.
    assert [*sorted(after)] == [*range(min(after), max(before) + 1)]


def test_the_rigs_fast_path_changes_nothing():
    histories = []
    for sprint in (True, False):
        with RigTable(
            installed(CIRCUITPYTHON, drive_files({}, b"")), xip=True, sprint=sprint
        ) as table:
            table.await_attract()
            table.press("LRL", every_ms=150)
            histories.append([(round(f.ms, 3), f.pin, f.grb) for f in table.frames])
    assert histories[0] == histories[1] and len(histories[0]) > 10
