"""Remakes the pictures of a visit: the real firmware, seeded, behind the real page.

Run `python tools/pictures.py`. It needs the `test` extra, and Chromium or Chrome on PATH.
"""

import asyncio
import io
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random

from PIL import Image
from playwright.async_api import Page, async_playwright

from oracle_host.virtual.bridge import Bridge
from oracle_host.virtual.browser.server import PageServer, serve_page
from oracle_host.virtual.browser.state import open_state
from oracle_host.virtual.browser.table import VirtualTable

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SEED = 40
FRAME_MS = 50
GIF_WIDTH = 800
MOST_GIF_BYTES = 1_500_000
KEYS = {"L": "d", "R": "f"}
MARGIN = 12
EARLIER_VISITORS = 40
SETTLE_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def visitor(chance: Random) -> Iterator[str]:
    """A made-up visitor who, like most people, is slow to press one side three times running."""
    presses = "LR"
    while True:
        switches = chance.random() < (0.85 if presses[-1] == presses[-2] else 0.52)
        presses += "LR".replace(presses[-1], "") if switches else presses[-1]
        yield presses[-1]


def tap(table: VirtualTable, press: str) -> None:
    for closed in (True, False):
        table.set_switch("left" if press == "L" else "right", closed)
    table.advance(100)


class Studio:
    """The table's clock moves only between exposures, so a slow computer makes the same film."""

    def __init__(self, table: VirtualTable, server: PageServer, page: Page) -> None:
        self._table = table
        self._server = server
        self._page = page
        self._presses = visitor(Random(SEED))
        self.frames: list[Image.Image] = []
        self.stills: list[Image.Image] = []

    async def film_visit(self) -> None:
        await self._linger(500, 1500, still=True)
        await self._linger(7200, 1200, still=True)
        await self._linger(2000, 1000)
        await self._play(skipped=0, filmed=2)
        await self._play(skipped=54, filmed=5)
        await self._page.screenshot(path=IMAGES / "table.png")
        self.stills.append(await self._photograph(".top"))
        await self._play(skipped=38, filmed=1)
        await self._linger(500, 2500, still=True)
        await self._linger(5800, 1000)
        await self._linger(2000, 2000, still=True)
        await self._linger(3500, 1500)
        await self._linger(2800, 1800, still=True)

    async def _play(self, skipped: int, filmed: int) -> None:
        for _ in range(skipped):
            tap(self._table, next(self._presses))
        for _ in range(filmed):
            await self._film_press(next(self._presses))

    async def _linger(self, after_ms: int, for_ms: int, still: bool = False) -> None:
        """A card does not move, so the film skips to it and holds one exposure."""
        self._table.advance(after_ms)
        self.frames += [await self._expose()] * (for_ms // FRAME_MS)
        if still:
            self.stills.append(await self._photograph(".top"))

    async def _film_press(self, press: str) -> None:
        await self._page.keyboard.down(KEYS[press])
        while not self._table.pressing:
            await asyncio.sleep(0.01)
        await self._film(150)
        await self._page.keyboard.up(KEYS[press])
        while not self._table.pressing:
            await asyncio.sleep(0.01)
        await self._film(950)

    async def _film(self, ms: int) -> None:
        for _ in range(ms // FRAME_MS):
            before = self._table.pictures(), self._table.pressing
            self._table.advance(FRAME_MS)
            if self.frames and before == (self._table.pictures(), False):
                self.frames.append(self.frames[-1])
            else:
                self.frames.append(await self._expose())

    async def _photograph(self, selector: str) -> Image.Image:
        return Image.open(io.BytesIO(await self._page.locator(selector).screenshot())).convert(
            "RGB"
        )

    async def _expose(self) -> Image.Image:
        self._server.refresh()
        await asyncio.sleep(0.1)
        await self._page.evaluate(SETTLE_FRAMES)
        box = await self._page.locator("main").bounding_box()
        assert box
        box["x"] -= MARGIN
        box["y"] -= MARGIN
        box["width"] += 2 * MARGIN
        box["height"] += MARGIN
        shot = Image.open(io.BytesIO(await self._page.screenshot(clip=box))).convert("RGB")
        size = (GIF_WIDTH, shot.height * GIF_WIDTH // shot.width)
        return shot.resize(size, Image.Resampling.LANCZOS)


def save_gif(frames: list[Image.Image], path: Path) -> None:
    """With one palette and no dithering, a frame stores only the LEDs that changed."""
    width, height = frames[0].size
    samples = [*frames[:: len(frames) // 6], frames[-1]]
    sheet = Image.new("RGB", (width, height * len(samples)))
    for row, frame in enumerate(samples):
        sheet.paste(frame, (0, row * height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=FRAME_MS, loop=0, optimize=True)
    if path.stat().st_size > MOST_GIF_BYTES:
        sys.exit(f"{path} is over {MOST_GIF_BYTES:,} bytes. Film fewer presses.")


def save_storyboard(stills: list[Image.Image], path: Path) -> None:
    width, height = 700, stills[0].height * 700 // stills[0].width
    sheet = Image.new("RGB", (2 * width + MARGIN, 3 * height + 2 * MARGIN), "white")
    for number, still in enumerate(stills):
        corner = number % 2 * (width + MARGIN), number // 2 * (height + MARGIN)
        sheet.paste(still.resize((width, height), Image.Resampling.LANCZOS), corner)
    sheet.save(path, optimize=True)


async def film(table: VirtualTable, chromium: str) -> Studio:
    async with serve_page(table) as server, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page(viewport={"width": 1560, "height": 820})
        await page.goto(server.url)
        await page.wait_for_selector(".live")
        studio = Studio(table, server, page)
        await studio.film_visit()
        return studio


def main() -> None:
    chromium = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if chromium is None:
        sys.exit("Chromium is not on PATH. Install it, then try again.")
    with (
        tempfile.TemporaryDirectory() as folder,
        open_state(Path(folder)) as state,
        closing(Bridge()) as bridge,
    ):
        table = VirtualTable(state, bridge, {}, seed=SEED)
        table.set_mains(True)
        earlier = visitor(Random(0))
        for _ in range(EARLIER_VISITORS):
            for _ in range(100):
                tap(table, next(earlier))
            table.advance(6500)
        table.set_mains(False)
        table.set_mains(True)
        studio = asyncio.run(film(table, chromium))
    save_gif(studio.frames, IMAGES / "game.gif")
    save_storyboard(studio.stills, IMAGES / "visit.png")


if __name__ == "__main__":
    main()
