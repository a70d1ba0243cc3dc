"""Remakes the pictures of the web page, from a seeded game by a made-up visitor.

python -m tools.web_picture
"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.virtual.browser.single_file import write_page
from tests.support.page import CLOCK, LOADED_DICE, play
from tools.pictures import IMAGES, MARGIN, presses_of_a_human

PHONE = (390, 720)
LAPTOP = (1200, 672)


def screenshot(page: Page, size: tuple[int, int]) -> Image.Image:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB").resize(size)


def side_by_side(phones: list[Image.Image]) -> Image.Image:
    pitch = PHONE[0] + MARGIN
    whole = Image.new("RGB", (len(phones) * pitch - MARGIN, PHONE[1]), "white")
    for number, phone in enumerate(phones):
        whole.paste(phone, (number * pitch, 0))
    return whole


def main() -> None:
    presses = presses_of_a_human()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_page(file := Path(folder, "oracle.html"), Exhibit.of(), None)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(device_scale_factor=2)
        page.add_init_script(CLOCK + LOADED_DICE)
        page.goto(file.as_uri())
        page.wait_for_selector(".arcade:enabled")
        page.evaluate("pass(7000)")
        phones = [screenshot(page, PHONE)]
        play(page, presses[:61], then_ms=0)
        phones.append(screenshot(page, PHONE))
        laptop = screenshot(page, LAPTOP)
        play(page, presses[61:], then_ms=900)
        phones.append(screenshot(page, PHONE))
    for name, picture in (("web.png", side_by_side(phones)), ("table.png", laptop)):
        palette = picture.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
        palette.save(IMAGES / name, optimize=True)


if __name__ == "__main__":
    main()
