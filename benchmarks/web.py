"""Weighs the file that `oracle web` writes, and times it from opening to playable.

python -m benchmarks.web
"""

import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.virtual.browser.single_file import write_page

RUNS = 5
STOPWATCH = """window.playable = new Promise((done) => new MutationObserver(
  () => document.querySelector(".arcade:enabled") && done(performance.now())
).observe(document, {subtree: true, attributeFilter: ["disabled"]}))"""


def start_up(browser: Browser, file: Path) -> tuple[float, float]:
    """Seconds on the clock, and of the page's own CPU time. Nothing is cached."""
    with browser.new_page(viewport={"width": 390, "height": 664}) as page:
        page.add_init_script(STOPWATCH)
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(file.as_uri())
        seconds = page.evaluate("playable") / 1000
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return seconds, next(each["value"] for each in metrics if each["name"] == "ProcessTime")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_page(file := Path(folder, "oracle.html"), Exhibit.of(), None)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        clock, cpu = map(median, zip(*(start_up(browser, file) for _ in range(RUNS)), strict=True))
        print(f"{file.stat().st_size:,} bytes; playable after {clock:.2f} s ({cpu:.2f} s of CPU)")


if __name__ == "__main__":
    main()
