"""The page in real Chromium, in front of a real `oracle play`."""

import csv
import re
from datetime import UTC, datetime, timedelta

import pytest

from oracle.display.layout import PLAYER_PANEL
from oracle.machines import NAMES
from oracle_host.link import connection, requests
from tests.support.bench import some_presses
from tests.support.eye import scoreboard
from tests.support.languages import language_file
from tests.support.tiers import need_module, need_program

need_module("playwright", "test")
CHROMIUM = need_program("chromium", "chromium-browser", "google-chrome")

from playwright.sync_api import expect, sync_playwright  # noqa: E402

LAPTOP = {"viewport": {"width": 1280, "height": 620}}
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}

# Whether the middle of each LED is lit, from the pixels of a panel's canvas.
LIT_LEDS = """canvas => {
  const {width, height} = canvas;
  const {data} = canvas.getContext("2d").getImageData(0, 0, width, height);
  const pitch = (width - height) / (32 - 8), margin = (width - 32 * pitch) / 2;
  return Array.from({length: 256}, (_, led) => {
    const [x, y] = [led % 32, led >> 5].map((at) => Math.floor(margin + (at + 0.5) * pitch));
    return Math.max(...data.subarray(4 * (y * width + x)).subarray(0, 3)) > 170;
  });
}"""
# The boxes are known to be apart, so words that stay inside theirs meet nothing.
SPILT_WORDS = """async () => {
  await document.fonts.ready;
  return [...document.querySelectorAll("#overlay p")].filter((words) => {
    const [its, room] = [words, words.parentNode].map((part) => part.getBoundingClientRect());
    return words.scrollWidth > words.clientWidth || its.top < room.top - 1
      || its.bottom > room.bottom + 1 || room.left < 0 || room.right > innerWidth;
  }).map((words) => words.textContent);
}"""
SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll("#overlay p")]
  .map((words) => parseFloat(getComputedStyle(words).fontSize)))"""


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    pages, faults = [], []

    def open_page(running, device=LAPTOP, script="", ready="Lifetime score"):
        page = browser.new_page(**device)
        pages.append(page)
        page.on("pageerror", faults.append)
        page.on("response", lambda response: response.ok or faults.append(response.url))
        page.on(
            "request", lambda sent: sent.url.startswith(running.page) or faults.append(sent.url)
        )
        page.add_init_script(script)
        page.goto(running.page)
        expect(page.locator("#caption")).to_contain_text(ready)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def scoreboards(page):
    canvases = [page.locator("canvas").nth(panel) for panel in (PLAYER_PANEL, PLAYER_PANEL + 1)]
    return [
        scoreboard(bytes(lit for lit in canvas.evaluate(LIT_LEDS) for _ in "RGB"))
        for canvas in canvases
    ]


def until(page, condition):
    for _ in range(400):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail("it never happened")


def score(page):
    return re.findall(r"\d+", page.locator("#caption").text_content())[:2]


def await_presses(page, count):
    until(page, lambda: sum(map(int, score(page))) == count)


def exported_games(oracle, running, folder):
    assert oracle("pull", "--port", running.port).code == 0
    assert oracle("export", folder).code == 0
    with (folder / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_game_outlives_a_killed_process_and_is_exported_exactly(play, visit, oracle, tmp_path):
    settings = tmp_path / "settings.toml"
    settings.write_text("GAME_LENGTH = 40\n", encoding="utf-8")
    presses, running = some_presses(40), play("--settings", settings)
    page = visit(running)
    page.get_by_role("status").evaluate(
        "region => { window.said = []; new MutationObserver(() => said.push(performance.now()))"
        ".observe(region, {childList: true}) }"
    )
    for press in presses:
        page.keyboard.press({"L": "d", "R": "f"}[press])
    expect(page.get_by_role("status")).to_contain_text("Game over.")
    said = page.evaluate("said")
    assert 1 < len(said) <= 1 + (said[-1] - said[0]) / 1400
    points = score(page)
    until(page, lambda: scoreboards(page) == points)
    running.kill()
    expect(page.get_by_role("alert")).to_contain_text("has stopped")

    running = play()
    page = visit(running)
    assert score(page) == points
    (game,) = exported_games(oracle, running, tmp_path / "export")
    assert (game["presses"], game["ending"]) == (presses, "finished")
    assert [game["player_points"], game["machine_points"]] == points
    assert abs(datetime.fromisoformat(game["started"]) - datetime.now(UTC)) < timedelta(minutes=5)
    assert oracle("verify", "--json").json["mismatches"] == 0


def test_every_way_of_pressing_counts_once(play, visit, oracle, tmp_path):
    running = play()
    page = visit(running, {**LAPTOP, "has_touch": True})
    left, right = (page.get_by_role("button", name=name) for name in ("Left", "Right"))
    page.get_by_label("Layout").focus()
    for key in ("d", "F", "ArrowRight", "ArrowLeft", "Alt+f", "l", "R"):
        page.keyboard.press(key)
    left.click()
    right.tap()
    right.press("Enter")
    left.press("Space")
    for key in "ff":  # the second is the keyboard repeating
        page.keyboard.down(key)
    await_presses(page, 11)
    page.keyboard.down("d")
    await_presses(page, 12)
    page.get_by_label("Mains").click()
    until(page, lambda: scoreboards(page) == ["", ""])
    page.get_by_label("Mains").click()
    expect(page.locator("#caption")).to_contain_text("Lifetime score")
    (game,) = exported_games(oracle, running, tmp_path / "export")
    assert (game["presses"], game["ending"]) == ("LRRLLRLRRLRL", "interrupted")


def hold(page, *keys, apart_ms):
    """The events carry their own times, so a busy computer cannot stretch the gap."""
    page.evaluate(
        """([keys, apart]) => keys.forEach((key, n) => {
          const event = new KeyboardEvent("keydown", {key, code: `Key${key.toUpperCase()}`});
          dispatchEvent(Object.defineProperty(event, "timeStamp", {value: 1000 + n * apart}));
        })""",
        [keys, apart_ms],
    )


def test_two_keys_together_are_both_buttons_and_no_press(play, visit):
    running = play()
    page = visit(running)
    with connection.connect(running.port) as link:
        for keys, apart_ms, presses in (("df", 0, 0), ("rl", 25, 0), ("df", 70, 2)):
            hold(page, *keys, apart_ms=apart_ms)
            until(page, lambda: all(requests.status(link).held[:2]))
            totals = requests.status(link).totals
            assert totals.player_points + totals.machine_points == presses
            for key in keys:
                page.keyboard.up(key)
            until(page, lambda: not any(requests.status(link).held))


def test_both_keys_held_for_a_second_start_afresh(play, visit):
    page = visit(play())
    for key in "lrl":
        page.keyboard.press(key)
    await_presses(page, 3)
    hold(page, "l", "r", apart_ms=10)
    expect(page.locator("#caption")).to_contain_text("Lifetime score", timeout=15_000)
    assert sum(map(int, score(page))) == 3


def test_the_verdict_and_tell_are_spoken_while_a_command_has_the_port(play, visit, tmp_path):
    settings = tmp_path / "settings.toml"
    settings.write_text("GAME_LENGTH = 20\n", encoding="utf-8")
    running = play("--settings", settings)
    page = visit(running)
    with connection.connect(running.port) as link:
        for key in "lr" * 10:
            page.keyboard.press(key)
        for words in (page.locator("#caption"), page.get_by_role("status")):
            expect(words).to_contain_text("Game over. The machine wins.")
            expect(words).to_contain_text("That is unlikely to be luck. Your tell: after L or R")
        requests.status(link)
    page.get_by_role("button", name="Service").click()
    for words in (page.locator("#caption"), page.get_by_role("status")):
        expect(words).to_have_text("The self-test is running. Press Service to stop it.")


def test_typing_never_changes_a_menu_but_the_up_and_down_arrows_do(play, visit):
    page = visit(play())
    page.evaluate("window.changes = 0; addEventListener('change', () => changes++)")
    for menu in ("Machine", "Layout"):
        for key in ("d", "s", "v", "ArrowRight"):
            page.get_by_role("combobox", name=menu).press(key)
    await_presses(page, 4)
    assert page.evaluate("changes") == 0
    page.get_by_label("Layout").press("ArrowDown")
    expect(page.locator("canvas")).to_have_count(1)


def test_no_control_looks_live_unless_it_is(play, visit):
    running = play()
    page = visit(running)
    service = page.get_by_role("button", name="Service")
    expect(service).to_have_accessible_description(re.compile("test of every LED"))
    expect(page.locator(":disabled")).to_have_count(0)
    page.get_by_label("Mains").click()
    expect(page.locator("button:enabled")).to_have_count(0)
    page.get_by_label("Mains").click()
    expect(service).to_be_enabled()
    running.kill()
    expect(page.locator(":is(button, input, select):enabled")).to_have_count(0)
    expect(page.locator("#caption")).to_be_empty()
    page.keyboard.down("d")
    expect(page.locator(".down")).to_have_count(0)


def test_peeking_wins_and_is_heard_only_when_asked(play, visit):
    listen = """
      window.notes = [];
      const set = AudioParam.prototype.setValueAtTime;
      AudioParam.prototype.setValueAtTime = function (hertz, at) {
        notes.push(hertz);
        return set.call(this, hertz, at);
      };"""
    page = visit(play(), script=listen)
    expect(page.locator(".lamp.lit")).to_have_count(0)
    page.get_by_label("Peek").check()
    page.keyboard.press("d")  # the lamps are dark until a game has begun
    await_presses(page, 1)
    player, machine = map(int, score(page))
    for count in (2, 3, 4):
        page.keyboard.press("f" if page.locator(".lamp.lit").text_content() == "L" else "d")
        await_presses(page, count)
    expect(page.get_by_role("status")).to_contain_text(
        f"You fooled it. Player {player + 3}, Machine {machine}. Presses left: 96. "
        "Its sealed guess is"
    )
    assert page.evaluate("notes") == []
    page.get_by_label("Sound").check()
    until(page, lambda: page.keyboard.press("d") or page.evaluate("notes"))


def test_each_machine_and_layout_fits_a_laptop_with_its_own_artwork(play, visit):
    page = visit(play())
    page.get_by_role("button", name="Service").click()
    expect(page.locator("#caption")).to_contain_text("The self-test is running")
    signs = ("no row could decide", "other people", "When you", "it gambled")
    for machine, words in zip(NAMES, signs, strict=True):
        page.get_by_label("Machine").select_option(machine)
        expect(page.locator("#overlay")).to_contain_text(words)
        assert page.evaluate(SPILT_WORDS) == []
    page.get_by_label("Layout").select_option("desk")
    expect(page.locator("canvas")).to_have_count(1)
    page.get_by_label("Machine").select_option("notebook")
    expect(page.get_by_text("your last 5 presses")).to_be_visible()
    assert page.evaluate(SPILT_WORDS) == []
    for part in ("html", "aside"):
        assert page.locator(part).evaluate("part => part.scrollHeight <= part.clientHeight")


def test_a_phone_has_every_word_legible_and_big_buttons_on_one_screen(play, visit):
    page = visit(play("--words", "de"), PHONE, ready="Gesamtstand")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    for name in ("Links", "Rechts"):
        button = page.get_by_role("button", name=name)
        expect(button).to_be_in_viewport(ratio=1)
        assert button.bounding_box()["width"] > 80
        button.tap()
    await_presses(page, 2)
    for layout, machine, words in (
        ("table", "veteran", "die Muster anderer"),
        ("table", "shannon", "verlor, wechselte, verlor"),
        ("desk", "seer", "acht Situationen"),
        ("desk", "veteran", "den letzten 5"),
    ):
        page.select_option("#layout", layout)
        expect(page.locator("#table")).to_have_attribute("data-layout", layout)
        page.select_option("#machine", machine)
        expect(page.locator("#overlay")).to_contain_text(words)
        assert page.evaluate(SPILT_WORDS) == []
        assert page.evaluate(SMALLEST_TYPE) >= 11


def test_two_languages_with_other_letters(play, visit, oracle, tmp_path):
    odd = '<img src="x"> & {{ 7 * 7 }}'
    changes = {
        "page.sound": odd,
        "overlay.sealed": "<b>",
        "buttons.left": "G",
        "buttons.right": "D",
    }
    running = play("--words", language_file(tmp_path / "ours.toml", changes), "--words", "es")
    page = visit(running)
    expect(page.get_by_label(odd)).to_be_visible()
    expect(page.get_by_text("<b> / apuesta sellada")).to_be_visible()
    expect(page.locator(".translation[lang=es]")).to_contain_text("Pulsa G o D para empezar")
    expect(page.locator("#keys")).to_have_text("GD←→")
    for key in "gdfld":
        page.keyboard.press(key)
    await_presses(page, 3)
    page.get_by_role("button", name="Start afresh").click()
    expect(page.locator("#caption")).to_contain_text("Lifetime score")
    (game,) = exported_games(oracle, running, tmp_path / "export")
    assert (game["presses"], game["ending"]) == ("LRR", "abandoned")
