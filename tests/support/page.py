"""Reads the web page as a visitor would."""

import re

import pytest

from tests.support.eye import scores

_LEDS = """canvas => {
  const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return [...data].filter((_, at) => at % 4 < 3).map((level) => (level > 30 ? level : 0));
}"""
# For the single file. Its time passes only when `pass` says so, and then as fast as it can.
CLOCK = """
  let now = 1e12, due = now;
  Date.now = () => now;
  window.requestAnimationFrame = (frame) => setTimeout(() => {
    now = Math.min(due, now + 190);
    frame();
  }, now < due ? 0 : 40);
  window.pass = async (ms) => {
    due += ms;
    while (now < due) await new Promise((done) => setTimeout(done, 20));
  };"""
NOISE = 2
LOADED_DICE = f"crypto.getRandomValues = (bytes) => bytes.fill({NOISE});"


def play(page, presses, then_ms=600):
    """On the `CLOCK`."""
    page.evaluate(
        """keys => keys.forEach((key) => ["keydown", "keyup"].forEach(
          (kind) => dispatchEvent(new KeyboardEvent(kind, {key, code: key}))))""",
        [{"L": "ArrowLeft", "R": "ArrowRight"}[press] for press in presses],
    )
    page.evaluate("ms => pass(ms)", 65 * len(presses) + then_ms)


def caption(page):
    return page.locator(".caption").first


def score(page):
    """The first that the caption gives."""
    return tuple(re.search(r"(\d+), \w+ (\d+)", caption(page).text_content()).groups())


def picture(page):
    return bytes(page.locator("#leds").evaluate(_LEDS))


def until(page, condition):
    for _ in range(600):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail(f"it never happened: {caption(page).text_content()}")


def await_presses(page, count):
    until(page, lambda: sum(map(int, score(page))) == count)


def await_scores_on_the_leds(page):
    until(page, lambda: scores(picture(page)) == score(page))
