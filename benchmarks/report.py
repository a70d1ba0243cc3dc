"""The figures in docs/curator.md.

python benchmarks/report.py speed [--games 10000 100000 1000000]
python benchmarks/report.py flags [recordings/]
python benchmarks/report.py archive FILE [--games N] [--days N]     synthetic visitors, to look at
python benchmarks/report.py picture                                 remakes docs/images/report.png
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from oracle.machines import create
from oracle.machines.machine import toss
from oracle_host.archive import stints
from oracle_host.archive.analysis import analyse
from oracle_host.archive.database import open_archive
from oracle_host.archive.points import Points
from oracle_host.archive.pulls import Pull, save_pull
from oracle_host.curator.batch import Batch
from oracle_host.curator.flags import flag
from oracle_host.curator.games import Game
from oracle_host.sequences import PRESSES, read_sequences

TABLE = "synthetic"
OPENING = int(datetime(2025, 1, 1, tzinfo=UTC).timestamp())
PICTURE = Path(__file__).parents[1] / "docs" / "images" / "report.png"
DISTINCT_GAMES = 5000  # replaying a million would take longer than everything that is timed

Player = Callable[[list[int], int], int]  # the next press, given those so far and the guess


def play(player: Player, length: int, luck: random.Random) -> Game:
    """Against the real notebook."""
    machine, presses, guesses = create("notebook"), [], []
    for _ in range(length):
        guesses.append(toss(machine.odds(), luck.getrandbits(2)))
        presses.append(player(presses, guesses[-1]))
        machine.learn(presses[-1], guesses[-1])
    hits = sum(press == guess for press, guess in zip(presses, guesses, strict=True))
    texts = ("".join("LR"[side] for side in sides) for sides in (presses, guesses))
    return Game(TABLE, 0, None, None, "finished", "notebook", 0, *texts, length - hits, hits)


def synthetic_game(luck: random.Random) -> Game:
    """Mostly someone with habits of switching; now and then a masher, or a friend who peeks."""
    switching = {(a, b): luck.betavariate(3.6 - 0.5 * (a + b), 2.0) for a in (0, 1) for b in (0, 1)}

    def visitor(presses: list[int], guess: int) -> int:
        if len(presses) < 3:
            return luck.getrandbits(1)
        moves = (presses[-3] ^ presses[-2], presses[-2] ^ presses[-1])
        return presses[-1] ^ (luck.random() < switching[moves])

    player, pace = luck.choices(
        [
            (visitor, luck.lognormvariate(-0.55, 0.4)),
            (lambda presses, guess: len(presses) % 2, luck.uniform(0.08, 0.2)),
            (lambda presses, guess: guess ^ (luck.random() < 0.9), luck.uniform(1, 2)),
        ],
        [97.5, 2, 0.5],
    )[0]
    ending = luck.choices(["finished", "abandoned", "interrupted"], [76, 23.7, 0.3])[0]
    length = 100 if ending == "finished" else 1 + int(99 * luck.random() ** 1.8)
    seconds = None if ending == "interrupted" else round(pace * (length - 1), 1)
    return play(player, length, luck)._replace(ending=ending, seconds=seconds)


def start_times(games: int, days: int) -> list[int]:
    """Shut on Mondays; busier at weekends, in summer and after lunch."""
    luck, day = np.random.default_rng(0), np.arange(days)
    week = np.array([0, 0.8, 0.8, 0.9, 1, 1.8, 1.6])[(day + 2) % 7]
    crowds = week * (1 - 0.3 * np.cos(day / 365.25 * 2 * np.pi)) * luck.lognormal(0, 0.2, days)
    hours = 10 + 8 * luck.beta(2.2, 2, games)
    chosen = luck.choice(days, games, p=crowds / crowds.sum())
    return np.sort(OPENING + chosen * 86400 + hours * 3600).astype(int).tolist()


def build_archive(path: Path, games: int, days: int) -> None:
    luck = random.Random(0)
    pool = [synthetic_game(luck) for _ in range(min(games, DISTINCT_GAMES))]
    times = start_times(games, days)
    with open_archive(path, create=True) as archive, archive:
        stint = stints.begin_stint(archive, TABLE, stints.NEW, stints.FIRST_POWER_ON)
        distinct = [
            game._asdict()
            | analyse(game.machine, 0, game.presses, game.guesses, {})._asdict()
            | {"stint": stint.id}
            for game in pool
        ]
        names = list(distinct[0])
        archive.executemany(
            f"INSERT INTO games ({', '.join(names)}) VALUES (:{', :'.join(names)})",
            (
                distinct[at % len(pool)] | {"number": at + 1, "started": started}
                for at, started in enumerate(times)
            ),
        )
        query = "SELECT sum(player_points), sum(machine_points) FROM games"
        score, pulled = archive.execute(query).fetchone(), times[-1] + 600
        stints.advance(archive, stint, stints.Moment(games + 1, Points(*score)))
        totals = (*score, 0, 0, False, games + 1, 0, 0)
        settings = '{"NAME": "Synthetic visitors"}'
        last = Pull(TABLE, True, pulled, "", *totals, settings, b"")
        save_pull(archive, replace(last, stint=stint.id, trusted_time=pulled))


def measure(label: str, *arguments: object) -> None:
    """Needs a POSIX system, for a child's processor time and memory."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "oracle_host", *map(str, arguments)]
    _, status, used = os.wait4(subprocess.Popen(command, stderr=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    elapsed, processor = time.perf_counter() - start, used.ru_utime + used.ru_stime
    print(
        f"  {label}: {elapsed:.1f} s, {processor:.1f} s of processor, {megabytes:.0f} MB",
        flush=True,
    )


def speed(sizes: list[int]) -> None:
    for games in sizes:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            archive = folder / "archive.sqlite"
            # In another process, because a child's peak memory starts from its parent's.
            build = [sys.executable, __file__, "archive", archive, "--games", games]
            subprocess.run([*map(str, build), "--days", str(max(1, games // 274))], check=True)
            print(f"{games:,} games")
            measure("report", "report", "-o", folder / "report.html", "--archive", archive)
            measure("export --games-only", "export", folder, "--games-only", "--archive", archive)
            measure("export", "export", folder, "--archive", archive)


def picture() -> None:
    """The first page of a report on a synthetic summer. Needs Chromium, and the test extra."""
    from PIL import Image
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        archive, report = Path(name, "archive.sqlite"), Path(name, "report.html")
        build_archive(archive, 50_000, 365)
        summer = "--since", "2025-07-01", "--until", "2025-08-31", "--timezone", "UTC"
        measure("report", "report", "-o", report, "--archive", archive, *summer)
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1024, "height": 800}, device_scale_factor=1.5)
        page.goto(report.as_uri())
        first = page.locator("#first-page").bounding_box()
        bottom = round(first["y"] + first["height"])
        page.set_viewport_size({"width": 1024, "height": bottom + 32})
        page.screenshot(path=PICTURE)
    Image.open(PICTURE).convert("RGB").quantize(128).save(PICTURE, optimize=True)


def flags_on_a_coin(length: int, games: int = 1_000_000, at_once: int = 20_000) -> None:
    """Whatever a machine guesses, a coin matches it half the time, so random guesses will do."""
    luck, periodic, coached = np.random.default_rng(length), 0, 0
    for _ in range(games // at_once):
        letters = np.frombuffer(b"LR", np.uint8)[luck.integers(2, size=(at_once, 2, length))]
        texts = letters.view(f"S{length}").reshape(at_once, 2).astype(str).tolist()
        tossed = [Game(TABLE, 0, None, None, "finished", "notebook", 0, *t, 0, 0) for t in texts]
        flags = flag(Batch.of(tossed))
        periodic, coached = periodic + flags.periodic.sum(), coached + flags.coached.sum()
    print(f"a coin, {games:,} games of {length}: {periodic} periodic, {coached} coached")


def flags_on_people(path: Path) -> None:
    luck = random.Random(0)
    rows = [row.symbols[:100] for row in read_sequences(path, PRESSES).rows]
    batch = Batch.of(
        [play(lambda presses, _, row=row: row[len(presses)], len(row), luck) for row in rows]
    )
    flags = flag(batch)
    guessed = (batch.machine_points / batch.lengths)[flags.periodic]
    print(
        f"{path.stem}, {len(rows)} rows: {flags.periodic.sum()} periodic"
        + (f" (each guessed at least {guessed.min():.0%} of the time)" if len(guessed) else "")
        + f", {flags.coached.sum()} coached"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    jobs = parser.add_subparsers(dest="job", required=True)
    sizes = [10_000, 100_000, 1_000_000]
    jobs.add_parser("speed").add_argument("--games", type=int, nargs="+", default=sizes)
    jobs.add_parser("flags").add_argument("recordings", type=Path, nargs="?")
    archive = jobs.add_parser("archive")
    archive.add_argument("file", type=Path)
    archive.add_argument("--games", type=int, default=50_000)
    archive.add_argument("--days", type=int, default=365)
    jobs.add_parser("picture")
    options = parser.parse_args()
    if options.job == "speed":
        speed(options.games)
    elif options.job == "picture":
        picture()
    elif options.job == "archive":
        if options.file.exists():
            parser.error(f"{options.file} exists, and synthetic games must not join real ones")
        build_archive(options.file, options.games, options.days)
    else:
        for length in (20, 50, 100):
            flags_on_a_coin(length)
        for path in sorted(options.recordings.glob("presses/*.csv")) if options.recordings else ():
            flags_on_people(path)


if __name__ == "__main__":
    main()
