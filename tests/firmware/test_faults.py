import pytest

from oracle_host.virtual.ds3231 import Ds3231
from oracle_host.virtual.pico import SAFE_MODE
from oracle_host.virtual.processor import Reset
from tests.support.bench import RESULT_MS

FAULTS = {
    "exception": (lambda pico: pico.interrupt(ZeroDivisionError("é")), b"ZeroDivisionError: ??"),
    "memory": (lambda pico: pico.interrupt(MemoryError()), b"MemoryError"),
    "console": (lambda pico: pico.interrupt(KeyboardInterrupt()), b"KeyboardInterrupt"),
    "hang": (lambda pico: pico.hang(), b"watchdog"),
    "safe mode": (lambda pico: pico.interrupt(Reset(SAFE_MODE)), b"safe mode: HARD_FAULT"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_after_a_fault_the_table_plays_again_and_remembers_it(bench, fault):
    strike, text = FAULTS[fault]
    table = bench()
    table.press("LRL")
    strike(table.pico)
    table.wait(16_000)
    table.press("RR")
    table.power_cycle()
    assert sum(table.score()) == 5 and text in table.status().fault.data


def test_the_last_fault_outlives_rollovers(bench):
    table = bench(GAME_LENGTH=200)
    table.pico.interrupt(MemoryError())
    table.wait(2000)
    for _ in range(20):
        table.press("LR" * 100, every_ms=45, held_ms=25)
        table.wait(RESULT_MS)
    table.power_cycle()
    status = table.status()
    assert status.totals.sequence and b"MemoryError" in status.fault.data


@pytest.mark.parametrize("alive_ms", [2500, 8000])
def test_a_reset_loop_cannot_wear_the_flash(bench, alive_ms):
    table = bench()
    for crash in range(30):
        if crash == 4:
            written = table.flash.operations
        table.pico.interrupt(AssertionError(f"never the same text: {crash}"))
        table.wait(alive_ms)
    assert len(table.pico.resets) == 30 and table.flash.operations == written


def test_firmware_that_cannot_be_compiled_resets_instead_of_stopping(bench):
    table = bench(files={"/lib/oracle/table.py": b"def ("})
    table.wait(5000)
    assert len(table.pico.resets) >= 4 and table.flash.operations == 0


@pytest.mark.parametrize("bits", [1, 9])
def test_a_clock_chip_that_holds_the_bus_after_a_reset_is_freed(bench, bits):
    table = bench(clock_chip=lambda now: Ds3231(now, 1_800_000_000))
    table.wires.clock_chip.bits_owed = bits
    table.pico.interrupt(MemoryError())
    table.wait(2000)
    assert table.status().clock == "set"
