"""Remakes docs/images/table.png and game.gif: the real firmware, seeded, behind the real page.

Run `python tools/pictures.py`. It needs the `test` extra, and Chromium or Chrome on PATH.
"""

import asyncio
import io
import shutil
import sys
import tempfile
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
SEED = 47
FRAME_MS = 50
GIF_WIDTH = 800
MOST_GIF_BYTES = 1_500_000
KEYS = {"L": "d", "R": "f"}
SWITCH_CHANCE = 0.62  # a made-up visitor who, like most people, switches sides too often
MARGIN = 12
# The game is filmed at its start, in its middle and at its end. Each is (presses, filmed).
SCRIPT = ((3, True), (52, False), (6, True), (37, False), (2, True))
STILL_AFTER = 60
SETTLE_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Studio:
    """The table's clock moves only between exposures, so a slow computer makes the same film."""

    def __init__(self, table: VirtualTable, server: PageServer, page: Page) -> None:
        self._table = table
        self._server = server
        self._page = page
        self.frames: list[Image.Image] = []

    async def play_game(self) -> None:
        played, press, visitor = 0, "L", Random(SEED)
        for count, filmed in SCRIPT:
            for _ in range(count):
                played += 1
                if visitor.random() < SWITCH_CHANCE:
                    press = "R" if press == "L" else "L"
                await (self._film_press if filmed else self._skip_press)(press)
                if played == STILL_AFTER:
                    await self._page.screenshot(path=IMAGES / "table.png")
        await self._film(1500)
        self.frames += self.frames[-1:] * (1000 // FRAME_MS)

    async def _film_press(self, press: str) -> None:
        await self._page.keyboard.down(KEYS[press])
        while not self._table.pressing:
            await asyncio.sleep(0.01)
        await self._film(150)
        await self._page.keyboard.up(KEYS[press])
        while not self._table.pressing:
            await asyncio.sleep(0.01)
        await self._film(950)

    async def _skip_press(self, press: str) -> None:
        for closed in (True, False):
            self._table.set_switch("left" if press == "L" else "right", closed)
        self._table.advance(600)

    async def _film(self, ms: int) -> None:
        for _ in range(ms // FRAME_MS):
            before = self._table.pictures(), self._table.pressing
            self._table.advance(FRAME_MS)
            if self.frames and before == (self._table.pictures(), False):
                self.frames.append(self.frames[-1])
            else:
                self.frames.append(await self._expose())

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


async def film(table: VirtualTable, chromium: str) -> list[Image.Image]:
    async with serve_page(table) as server, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page(viewport={"width": 1560, "height": 820})
        await page.goto(server.url)
        await page.wait_for_selector(".live")
        studio = Studio(table, server, page)
        await studio.play_game()
        return studio.frames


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
        table.advance(500)
        frames = asyncio.run(film(table, chromium))
    save_gif(frames, IMAGES / "game.gif")


if __name__ == "__main__":
    main()
