"""The installed files under MicroPython, whose language and heap are close to the Pico's."""

import json
import subprocess
from pathlib import Path

import pytest

from oracle import machines
from oracle_host.files.firmware import code_files
from oracle_host.install import compiler
from oracle_host.machines.replay import first_impossible_guess
from oracle_host.virtual.flash import Flash
from tests.support.bench import letters, some_presses
from tests.support.tiers import need_program

MICROPYTHON = need_program("micropython")
# It is a 64-bit build, whose objects are twice the size: this stands for a Pico's 160 KB.
HEAP = "320K"


@pytest.fixture
def drive(tmp_path):
    files = compiler.compiled(code_files(), compiler.MICROPYTHON)
    files["/log/slots.bin"] = b"\xff" * 160 * 4096
    for name, content in files.items():
        (tmp_path / name[1:]).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name[1:]).write_bytes(content)
    return tmp_path


def play(drive, presses, machine, heap=HEAP):
    harness = Path(__file__).with_name("harness.py")
    command = [MICROPYTHON, "-X", f"heapsize={heap}", harness, drive, machine]
    return subprocess.run(command, input=presses, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("machine", machines.NAMES)
def test_games_in_a_capped_heap(bench, drive, machine):
    rolls_over = machine == "veteran"  # the largest
    presses = some_presses(4000 if rolls_over else 600)
    run = play(drive, presses, machine)
    assert run.returncode == 0, run.stdout + run.stderr
    heap = json.loads(run.stdout)
    assert max(heap[len(heap) // 2 :]) - max(heap[: len(heap) // 2]) < 2000
    cells = (drive / "nvm.bin").read_bytes() + (drive / "log/slots.bin").read_bytes()
    table = bench(Flash(bytearray(cells)))
    games = [letters(game) for game in table.games()]
    assert "".join(pressed for pressed, _ in games) == presses
    assert table.status().totals.sequence == rolls_over
    assert not any(first_impossible_guess(machines.create(machine), *game) for game in games)


def test_the_cap_is_one_that_could_be_hit(drive):
    run = play(drive, some_presses(100), "notebook", heap="120K")
    assert run.returncode and "MemoryError" in run.stdout + run.stderr


def test_every_source_file_compiles_as_it_is(tmp_path):
    (tmp_path / "all.json").write_text(json.dumps({n: s.decode() for n, s in code_files().items()}))
    script = "import json\nfor n, s in json.load(open('all.json')).items(): compile(s, n, 'exec')"
    subprocess.run([MICROPYTHON, "-c", script], cwd=tmp_path, check=True)
