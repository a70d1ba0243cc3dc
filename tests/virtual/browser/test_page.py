"""The page in real Chromium, in front of a real `oracle play`."""

import csv
import re
from datetime import UTC, datetime, timedelta

from oracle_host.virtual.bridge import listen
from oracle_host.virtual.browser.session import PAGE_PORT_FILE
from tests.support.bench import some_presses
from tests.support.languages import language_file
from tests.support.page import (
    await_presses,
    await_scores_on_the_leds,
    caption,
    picture,
    score,
    until,
)
from tests.support.tiers import need_module

need_module("playwright", "test")

from playwright.sync_api import expect  # noqa: E402


def exported_games(oracle, running, folder):
    assert oracle("pull", "--port", running.port).code == 0
    assert oracle("export", folder).code == 0
    with (folder / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_game_outlives_a_killed_process_and_is_exported_exactly(play, visit, oracle, tmp_path):
    settings = tmp_path / "settings.toml"
    settings.write_text("GAME_LENGTH = 40\n", encoding="utf-8")
    presses, running = some_presses(40), play("--settings", settings)
    page = visit(running.page)
    page.get_by_role("status").evaluate(
        "region => { window.said = []; new MutationObserver(() => said.push(performance.now()))"
        ".observe(region, {childList: true}) }"
    )
    for press in presses:
        page.keyboard.press({"L": "d", "R": "f"}[press])
    expect(page.get_by_role("status")).to_contain_text(re.compile("a human|a coin"))
    said = page.evaluate("said")
    assert 1 < len(said) <= 1 + (said[-1] - said[0]) / 1400
    points = list(score(page))
    running.kill()
    expect(page.get_by_role("alert")).to_contain_text("has lost the table")
    expect(page.locator(":is(.arcade, .action, input, select):enabled")).to_have_count(0)

    running = play()
    page = visit(running.page)
    assert list(score(page)) == points
    (game,) = exported_games(oracle, running, tmp_path / "export")
    assert (game["presses"], game["ending"]) == (presses, "finished")
    assert [game["player_points"], game["machine_points"]] == points
    assert abs(datetime.fromisoformat(game["started"]) - datetime.now(UTC)) < timedelta(minutes=5)
    assert oracle("verify", "--json").json["mismatches"] == 0


def test_every_way_of_pressing_counts_once(play, visit, oracle, tmp_path):
    running = play()
    page = visit(running.page, has_touch=True)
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
    await_scores_on_the_leds(page)
    page.get_by_label("List A").press_sequentially("dflr")
    page.get_by_label("Mains").click()
    until(page, lambda: not any(picture(page)))
    expect(left).to_be_disabled()
    page.get_by_label("Mains").click()
    expect(caption(page)).to_contain_text("Lifetime score")
    (game,) = exported_games(oracle, running, tmp_path / "export")
    assert (game["presses"], game["ending"]) == ("LRRLLRLRRLRL", "interrupted")


def test_the_menus_and_labels_follow_the_firmware(play, visit, oracle):
    running = play()
    page = visit(running.page)
    assert oracle("set", "MACHINE=shannon", "GAME_LENGTH=50", "--port", running.port).code == 0
    expect(page.get_by_label("Machine")).to_have_value("shannon")
    expect(page.locator("#how")).to_contain_text(re.compile("eight situations.*After 50", re.S))
    page.get_by_label("Machine").select_option("notebook")
    expect(page.locator("#how")).to_contain_text(re.compile("up to five presses.*After 50", re.S))
    page.get_by_role("button", name="Service").click()
    expect(page.get_by_role("status")).to_contain_text("The self-test is running.")

    page.evaluate("window.changes = 0; addEventListener('change', () => changes++)")
    for menu in ("Machine", "Layout"):
        for key in ("d", "s", "v", "ArrowRight"):
            page.get_by_role("combobox", name=menu).press(key)
    assert page.evaluate("changes") == 0
    page.get_by_label("Layout").press("ArrowDown")
    until(page, lambda: len(picture(page)) == 3 * 32 * 8)


def test_peeking_wins_and_is_heard_only_when_asked(play, visit):
    ear = """
      window.notes = [];
      const set = AudioParam.prototype.setValueAtTime;
      AudioParam.prototype.setValueAtTime = function (hertz, at) {
        notes.push(hertz);
        return set.call(this, hertz, at);
      };"""
    page = visit(play().page, script=ear)
    page.keyboard.press("d")  # the lamps are dark until a game has begun
    await_presses(page, 1)
    expect(page.locator(".expected")).to_have_count(0)
    page.get_by_label("Peek").check()
    player, machine = map(int, score(page))
    for count in (2, 3, 4):
        page.keyboard.press("f" if page.locator(".expected .letter").text_content() == "L" else "d")
        await_presses(page, count)
    expect(page.get_by_role("status")).to_contain_text(
        f"You fooled it. Player {player + 3}, Machine {machine}. Presses left: 96. "
        "Its sealed guess is"
    )
    assert page.evaluate("notes") == []
    page.get_by_role("button", name="Sound").click()
    until(page, lambda: page.keyboard.press("d") or page.evaluate("notes"))


def test_an_open_page_takes_the_words_and_theme_of_a_restarted_table(play, visit, tmp_path):
    (tmp_path / "virtual").mkdir()
    with listen() as free:  # out of the way of other tests' tables
        (tmp_path / "virtual" / PAGE_PORT_FILE).write_text(str(free.getsockname()[1]), "ascii")
    running = play("--state", tmp_path / "virtual")
    page = visit(running.page)
    # The old page lives on until the new one has come, and so hears the new table.
    page.route(running.page, lambda route: page.wait_for_timeout(500) or route.continue_())
    running.kill()
    theme = tmp_path / "theme.toml"
    theme.write_text('[colours]\nground = "#102030"\n', encoding="utf-8")
    ours = language_file(tmp_path / "ours.toml", {"buttons.left": "G", "buttons.right": "D"})
    play("--state", tmp_path / "virtual", "--words", ours, "--words", "es", "--theme", theme)
    expect(page.locator(".caption[lang=es]")).to_contain_text("Pulsa G o D para empezar")
    expect(page.locator("#stage")).to_have_css("background-color", "rgb(16, 32, 48)")
    expect(page.locator("#keys")).to_have_text("GD←→")
    for key in "gdfld":
        page.keyboard.press(key)
    await_presses(page, 3)


def test_a_page_whose_first_call_is_dropped_calls_again(play, visit):
    drop_once = """
      window.WebSocket = class extends WebSocket {
        constructor(address) {
          super(address);
          if (!sessionStorage.dropped) this.close();
          sessionStorage.dropped = true;
        }
      };"""
    expect(caption(visit(play().page, drop_once))).to_contain_text("Press L or R to start.")
