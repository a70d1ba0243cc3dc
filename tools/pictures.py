"""Remakes the pictures of a visit, from the frames that the real firmware sends to its panels.

    python -m tools.pictures [--circuitpython FILE.uf2 --into DIR]

With a UF2 it runs in the rig, and writes every moment of two visits as a picture of its own.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from oracle.display.layout import WIDTH
from oracle.display.palette import full_level
from oracle.machines import create
from oracle.machines.machine import toss
from oracle.store.records import FINISHED
from oracle.verdict import judge
from oracle_host.install.image import drive_files
from oracle_host.virtual.flash import Flash
from tests.rig.table import RigTable, installed
from tests.support import stores
from tests.support.bench import Bench

IMAGES = Path(__file__).parents[1] / "docs" / "images"
PITCH = 10  # pixels
MARGIN = 16
FRAME_MS = 40
# For the playing guide: rest, invitation, in play, both pauses, the ending and afterwards.
STORYBOARD = (1, 2, 7, 8, 9, 11, 12, 15)

Table = Bench | RigTable
Film = list[tuple[bytes, int]]  # each picture, and its milliseconds


def presses_of_a_human(seed: int = 12, haste: float = 0.8) -> str:
    """A made-up visitor who, like most people, is slow to press one side three times running."""
    chance, presses = Random(seed), "LR"
    while len(presses) < 100:
        switches = chance.random() < (haste if presses[-1] == presses[-2] else 0.5)
        presses += "LR".replace(presses[-1], "") if switches else presses[-1]
    return presses


def flash_after_a_busy_day() -> Flash:
    flash, chance = Flash(), Random(0)
    store = stores.open_store(flash)
    for visitor in range(340):
        machine = create("notebook")
        store.start_game(1, False)
        for press in map("LR".index, presses_of_a_human(visitor, chance.uniform(0.65, 0.95))):
            guess = toss(machine.odds(), chance.getrandbits(2))
            store.add_move(press, guess)
            machine.learn(press, guess)
        store.end_game(FINISHED, 400)
    return flash


def presses_of_a_coin() -> str:
    chance = Random(0)
    while True:
        tosses = [chance.getrandbits(1) for _ in range(100)]
        if (verdict := judge(tosses)) and not verdict.human:
            return "".join("LR"[side] for side in tosses)


def photograph(picture: bytes) -> Image.Image:
    """As the eye sees LEDs, which is far from linear."""
    top = full_level(False) * 0.8
    seen = bytes(min(255, round(255 * (level / top) ** 0.6 * 1.25)) for level in picture)
    leds = Image.frombytes("RGB", (WIDTH, len(picture) // (3 * WIDTH)), seen)
    size = (leds.width * PITCH + 2 * MARGIN, leds.height * PITCH + 2 * MARGIN)
    photo = Image.new("RGB", size, (10, 10, 12))
    pen = ImageDraw.Draw(photo)
    for y in range(leds.height):
        for x in range(WIDTH):
            left, upper = MARGIN + x * PITCH, MARGIN + y * PITCH
            colour = leds.getpixel((x, y))
            box = (left, upper, left + PITCH - 2, upper + PITCH - 2)
            pen.rounded_rectangle(box, 2, (20, 20, 23) if colour == (0, 0, 0) else colour)
    glow = photo.filter(ImageFilter.GaussianBlur(PITCH / 2)).point(lambda level: level // 3)
    return ImageChops.screen(photo, glow)


def visit(table: Table, presses: str, film: Film) -> Iterator[bytes]:
    """The moments of a visit to a table that has just started, which also go on the film."""

    def after(ms: int, linger_ms: int = 0) -> bytes:
        table.run(ms)
        if linger_ms:
            film.append((table.display(), linger_ms))
        return table.display()

    def play(first: int, slowly_from: int, last: int) -> bytes:
        table.press(presses[first:slowly_from], every_ms=90)
        table.run(600)
        for press in presses[slowly_from:last]:
            table.press(press, every_ms=FRAME_MS)
            for _ in range(12):
                after(FRAME_MS, FRAME_MS)
            after(100, 500)
        return table.display()

    yield after(500)
    yield after(3500)
    yield after(3000, 2000)
    yield after(3000, 1500)
    yield after(3000, 2000)
    yield play(0, 0, 1)
    yield play(1, 1, 3)
    yield play(3, 55, 61)
    yield after(4000)
    yield after(5500)
    table.press("R", every_ms=700)
    yield play(61, 95, 99)
    table.press(presses[99])
    yield after(900, 2800)
    yield after(3300, 3500)
    yield after(5000, 2000)
    yield after(3000)
    yield after(3000)


def save_gif(film: Film, path: Path) -> None:
    """With one palette and no dithering, a frame stores only the LEDs that changed."""
    photos = [photograph(picture) for picture, _ in film]
    palette = sheet(photos[::8], 4).quantize(63, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (photo.quantize(palette=palette, dither=Image.Dither.NONE) for photo in photos)
    first.save(path, save_all=True, append_images=rest, duration=[ms for _, ms in film], loop=0)


def sheet(photos: list[Image.Image], across: int) -> Image.Image:
    width, height = photos[0].width + MARGIN, photos[0].height + MARGIN
    rows = -(-len(photos) // across)
    whole = Image.new("RGB", (across * width - MARGIN, rows * height - MARGIN), "white")
    for number, photo in enumerate(photos):
        whole.paste(photo, (number % across * width, number // across * height))
    return whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--circuitpython", type=Path)
    parser.add_argument("--into", type=Path, default=IMAGES)
    arguments = parser.parse_args()
    film: Film = []
    if not arguments.circuitpython:
        stills = [*visit(Bench(flash_after_a_busy_day()), presses_of_a_human(), film)]
        storyboard = sheet([photograph(stills[moment]) for moment in STORYBOARD], 4)
        storyboard.save(arguments.into / "visit.png", optimize=True)
        save_gif(film, arguments.into / "game.gif")
        return
    for name, presses in (("a", presses_of_a_human()), ("b", presses_of_a_coin())):
        flash = installed(arguments.circuitpython, drive_files({}, b""), flash_after_a_busy_day())
        with RigTable(flash) as table:
            table.await_attract()
            for number, still in enumerate(visit(table, presses, film), 1):
                photograph(still).save(arguments.into / f"{name}{number:02}.png")


if __name__ == "__main__":
    main()
