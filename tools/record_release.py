"""Writes tests/releases/VERSION: files from this release, which every later one must open.

python -m tools.record_release
"""

import gzip
import json
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from oracle import VERSION
from oracle.link import codec
from oracle.machines import NAMES
from oracle.machines.crowd import crowd_id
from oracle_host.archive.database import open_archive
from oracle_host.archive.points import Points
from oracle_host.exhibit.language import read_languages
from oracle_host.exhibit.led_words import words_file
from oracle_host.files.crowd import load_crowd
from oracle_host.files.settings import settings_text
from oracle_host.link import requests
from oracle_host.technician import restore
from oracle_host.technician.pull import pull
from oracle_host.virtual.browser.state import FLASH_FILE, open_state
from oracle_host.virtual.ds3231 import Ds3231
from oracle_host.virtual.flash import Flash
from tests.support import stores
from tests.support.bench import Bench, letters, some_presses

FOLDER = Path(__file__).parents[1] / "tests" / "releases" / VERSION
NAME = "東館"
LANGUAGES = ["fr", "en"]


def quietly(*_: object) -> None:
    pass


def live_through(worn_out: Bench, files: dict[str, bytes]) -> Bench:
    """A new Pico, every machine and ending, a restore, a fault, and a game that is not pulled."""
    flash = Flash()
    with open_archive(FOLDER / "archive.sqlite", create=True) as archive:

        def restore_to(table_id: str | None, score: Points | None) -> None:
            plan = restore.propose(table.link, archive, table_id, score, None, quietly)
            restore.restore(table.link, archive, plan, quietly)

        continued = pull(worn_out.link, archive, quietly).status.table
        for seed, machine in enumerate(NAMES, 2):
            table = Bench(
                flash,
                seed,
                clock_chip=lambda now: Ds3231(now, int(time.time())),
                files=files,
                MACHINE=machine,
                GAME_LENGTH=20,
            )
            if machine == NAMES[0]:
                restore_to(continued, None)
            table.play(some_presses(20, seed))
            if machine == "veteran":
                restore_to(None, Points(3507, 5010))
            table.press("LRR")
            table.wait(30_000)
            table.hold("S")
            table.wait(11_000)
            table.hold("S", False)
            requests.change_settings(table.link, {"NAME": NAME})
            table.wait(25_000)
            table.press("RL")
            table.pico.hang()
            table.wait(16_000)
        pull(table.link, archive, quietly)
    table.play(some_presses(20))
    return table


def conversation(table: Bench) -> list[list[str]]:
    exchanges = []
    for kind, payload in [
        (codec.READ, struct.pack(codec.READ_REQUEST, codec.SLOTS, 0, 113)),
        (codec.PREDICT, bytes([0, 0, 0, 1, 0, 0, 1, 0, 0, 1])),
    ]:
        request = codec.Frame(kind, b"abcd", payload).encode()
        table.pico.cable.send(request)
        table.run(100)
        exchanges.append([request.decode(), table.pico.cable.receive().decode()])
    return exchanges


def main() -> None:
    FOLDER.mkdir()
    people = "\n".join(some_presses(40, seed) + "LLR" * 20 for seed in range(40))
    fit = [sys.executable, "-m", "oracle_host", "fit", "-", "-o", "crowd.json"]
    subprocess.run(fit, input=people, text=True, cwd=FOLDER, check=True)
    crowd = load_crowd(FOLDER / "crowd.json")
    (FOLDER / "settings.toml").write_bytes(settings_text({"MACHINE": "veteran"}))
    words = words_file(read_languages(LANGUAGES))
    (FOLDER / "words.json").write_bytes(words)
    worn_out = Bench(stores.flash_with(140, 20), GAME_LENGTH=20)
    table = live_through(worn_out, {"/crowd.bin": crowd, "/words.json": words})
    with tempfile.TemporaryDirectory() as folder:
        with open_state(Path(folder)) as state:
            state.flash.cells[:] = table.flash.cells
        (FOLDER / "flash.bin.gz").write_bytes(gzip.compress(Path(folder, FLASH_FILE).read_bytes()))
    status = table.status()
    expected = {
        "table": status.table,
        "score": table.score(),
        "name": NAME,
        "fault": status.fault.data.decode(),
        "crowd": crowd_id(crowd),
        "conversation": conversation(table),
        "languages": LANGUAGES,
        "games_of_earlier_pico": [letters(game) for game in worn_out.games()],
        "games": [letters(game) for game in table.games()],
    }
    (FOLDER / "expected.json").write_text(json.dumps(expected) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
