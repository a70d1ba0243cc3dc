"""The file that `oracle web` writes, opened from disk in real Chromium, offline."""

import json
import re
from pathlib import Path

import pytest

from oracle import machines
from oracle.drive import WORDS_FILE
from oracle.machines.crowd import SHIPPED, pack, unpack
from oracle.machines.machine import toss
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.language import read_languages
from oracle_host.exhibit.led_words import words_file
from oracle_host.exhibit.verdict_figures import FAKE_SPOTTED
from oracle_host.files.crowd import save_crowd
from oracle_host.machines.tells import verdict_of
from oracle_host.virtual.browser import runtime
from oracle_host.virtual.browser.single_file import write_page
from oracle_host.virtual.flash import SECTOR
from tests.support.bench import some_presses
from tests.support.languages import language_file
from tests.support.page import (
    CLOCK,
    LOADED_DICE,
    NOISE,
    await_scores_on_the_leds,
    caption,
    play,
    score,
    until,
)
from tests.support.stores import flash_with, on_the_brink
from tests.support.tiers import need_module, need_program

need_module("playwright", "test")
if not runtime.cached_file().exists():
    need_program("npm")

from playwright.sync_api import expect  # noqa: E402

REFUSED = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('no') }});"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') };"
SCREENS = {  # and the least width of the display
    (390, 844): 360,
    (844, 390): 360,
    (667, 300): 270,
    (683, 700): 430,
    (1920, 1080): 1000,
    (320, 568): 240,
}
MEASURE = """async () => {
  for (const frame of [1, 2]) {  // a new header changes the display, and so the caption
    await new Promise((done) => new ResizeObserver(() => setTimeout(done)).observe(document.body));
  }
  const parts = [...document.querySelectorAll("h1, #display, #captions, .arcade, #more")];
  const caption = parts[2];
  return {
    boxes: parts.map((part) => part.getBoundingClientRect().toJSON()),
    page_width: document.documentElement.scrollWidth,
    caption_size: parseFloat(getComputedStyle(caption).fontSize),
    caption_fits: caption.scrollHeight <= caption.clientHeight,
  };
}"""
ODD = '</script><img src="x"> & {{ 7 * 7 }}'


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    path = tmp_path_factory.mktemp("web") / "oracle.html"
    write_page(path, Exhibit.of(), None)
    return path


def lifetime_points(page):
    found = re.search(
        r"Lifetime score: Player ([\d,]+), Machine ([\d,]+)", caption(page).inner_text()
    )
    return sum(int(points.replace(",", "")) for points in found.groups())


def reload(page):
    page.reload()
    page.wait_for_selector(".arcade:enabled")


def hosts_score(name, presses, crowd=SHIPPED):
    machine, guessed = machines.create(name, crowd), 0
    machine.reset()
    for press in map("LR".index, presses):
        guess = toss(machine.odds(), NOISE)
        guessed += guess == press
        machine.learn(press, guess)
    return str(len(presses) - guessed), str(guessed)


def test_the_same_presses_give_the_hosts_score_and_verdict(default, visit):
    assert default.stat().st_size <= 1_500_000
    page = visit(default.as_uri(), CLOCK + LOADED_DICE)
    expect(page.locator("#workbench")).to_have_count(0)
    games = ["LLRLRRLRLR" * 10, some_presses(100, 1), some_presses(60) + "LR" * 20, "LRRRR" * 20]
    assert {verdict_of(presses).verdict for presses in games} == {"human", "coin"}
    for name, presses in zip(machines.NAMES, games, strict=True):
        page.get_by_label("Machine").select_option(name)
        play(page, presses)
        assert score(page) == hosts_score(name, presses)
        await_scores_on_the_leds(page)
        verdict, said = verdict_of(presses), caption(page).inner_text()
        if verdict.verdict == "human":
            assert "Caught as a human." in said
            assert f"1 coin in {verdict.one_in:,} plays" in said
        else:
            assert "Passed as a coin." in said
        expect(page.get_by_role("status")).to_contain_text(said.split("\n")[0])
    reload(page)
    assert lifetime_points(page) == 400
    expect(page.get_by_label("Machine")).to_have_value(machines.NAMES[-1])


def test_the_score_outlives_the_journals_rollover(default, visit):
    journal = on_the_brink(flash_with(1)).read(0, SECTOR).hex()
    page = visit(default.as_uri(), CLOCK + f"localStorage['aaronson-oracle/1/nvm'] ??= '{journal}'")
    before = lifetime_points(page)
    play(page, some_presses(100), then_ms=4000)
    assert page.evaluate("localStorage.length") == 2  # the journal, and now a slot
    reload(page)
    assert lifetime_points(page) == before + 100 > 1000


@pytest.mark.parametrize("storage", [REFUSED, FULL], ids=["refused", "full"])
def test_it_plays_without_storage_and_says_so(default, visit, storage):
    page = visit(default.as_uri(), CLOCK + storage)
    play(page, "LRRL")
    page.get_by_label("Machine").select_option("seer")
    expect(caption(page)).to_contain_text("Lifetime")
    assert lifetime_points(page) == 4
    expect(page.get_by_text("New points are not being saved.")).to_be_visible()
    expect(page.get_by_text("stays on this device")).to_be_hidden()


def test_a_browser_without_webassembly_is_told_so(default, browser):
    with browser.new_page() as page:
        page.add_init_script("delete window.WebAssembly")
        page.goto(default.as_uri())
        expect(page.get_by_role("alert")).to_contain_text("allows WebAssembly")


def test_two_tabs_add_to_one_score_and_damaged_storage_does_not_stop_it(default, visit):
    script = CLOCK + "onstorage = ({key, newValue}) => key == 'turn' && (window.turn = newValue);"
    first = visit(default.as_uri(), script)
    second = visit(default.as_uri(), script, beside=first)
    for page, other in ((first, second), (second, first), (first, second)):
        # Storage's events come in order, so this one shows that the page has had all the others.
        other.evaluate("localStorage.turn = Number(localStorage.turn ?? 0) + 1")
        turn = other.evaluate("localStorage.turn")
        until(page, lambda page=page, turn=turn: page.evaluate("window.turn") == turn)
        play(page, "LRL")
    second.close()
    reload(first)
    assert lifetime_points(first) == 9
    first.evaluate("Object.keys(localStorage).forEach((key) => (localStorage[key] = '?a'))")
    reload(first)
    play(first, "LR")
    expect(caption(first)).to_contain_text("Presses left: 98.")


def test_the_coin_and_the_lesson(default, visit):
    page = visit(default.as_uri(), CLOCK)
    page.get_by_role("button", name="Let a coin play").click()
    expect(page.locator("#leds")).to_be_in_viewport(ratio=1)
    page.evaluate("pass(21_000)")
    expect(caption(page)).to_contain_text(re.compile("(a human|a coin)\\. Coin "))
    assert sum(map(int, score(page))) == 100
    page.evaluate("pass(20_000)")
    assert lifetime_points(page) == 0

    expect(page.locator("#lesson")).to_contain_text(f"{FAKE_SPOTTED[100]}% of the time")
    tossed = some_presses(100, 1)
    for first, second, said in (
        (tossed, "Орёл, решка; " * 20 + "ОРЁЛ " * 2, "List B looks more human"),
        ("h T\n" * 50, tossed, "List A looks more human"),
        (tossed, tossed + "<b>", "List B has “b”."),
    ):
        page.get_by_label("List A").fill(first)
        page.get_by_label("List B").fill(second)
        judge = page.get_by_role("button", name="Find the made-up list")
        judge.evaluate("button => button.scrollIntoView(false)")
        judge.click()
        expect(page.locator("#answer")).to_contain_text(said)
        expect(page.locator("#answer")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#answer b")).to_have_count(0)


@pytest.mark.parametrize("layout", ["table", "desk"])
def test_the_display_buttons_and_verdict_fit_every_screen(layout, visit, tmp_path):
    exhibit = Exhibit.of({"LAYOUT": layout, "GAME_LENGTH": "20"}, read_languages(["de", "fr"]))
    write_page(tmp_path / "page.html", exhibit, None)
    page = visit((tmp_path / "page.html").as_uri(), CLOCK, has_touch=True)
    page.get_by_role("button", name="Links").tap()
    play(page, "RL" * 9 + "R")
    expect(caption(page)).to_contain_text("19")
    for (width, height), least_display in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        seen = page.evaluate(MEASURE)
        boxes = _, display, _, left, right, _ = seen["boxes"]
        assert [(one, other) for one in boxes for other in boxes if overlap(one, other)] == []
        assert seen["page_width"] == width
        assert [box for box in boxes if box["top"] < 0 or box["bottom"] > height + 1] == []
        assert display["width"] >= least_display
        assert min(left["width"], right["width"]) >= 90
        assert seen["caption_size"] >= 11.5
        assert seen["caption_fits"]
    page.get_by_role("button", name="FR", exact=True).click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.get_by_role("button", name="Gauche")).to_be_visible()
    page.locator("#full-screen").click()
    expect(page.locator("#stage:fullscreen")).to_be_visible()


def overlap(one, other):
    return one is not other and all(
        one[at] + 1 < other[at] + other[size] and other[at] + 1 < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_a_museums_own_settings_crowd_words_and_theme(oracle, visit, tmp_path):
    settings, theme, crowd = (tmp_path / name for name in ("s.toml", "theme.toml", "crowd.json"))
    settings.write_text('MACHINE = "veteran"\nGAME_LENGTH = 30\nNAME = "Back room"\n', "utf-8")
    (tmp_path / "logo.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9"/>', "utf-8"
    )
    theme.write_text('logo = "logo.svg"\n[colours]\naccent = "#f9c"\n', encoding="utf-8")
    refitted = pack([-weight for weight in unpack(SHIPPED)])
    save_crowd(crowd, refitted, {})
    changes = {"page.peek": ODD, "exhibit.question": ODD, "caption.game_over": ODD}
    no_seer = dict.fromkeys(
        f"seer.{entry}" for entry in ("name", "rows", "how", "example", "credit")
    )
    words, output = language_file(tmp_path / "ours.toml", changes | no_seer), tmp_path / "ours.html"
    options = ("--settings", settings, "--crowd", crowd, "--words", words, "--theme", theme)
    assert oracle("web", "-o", output, *options).code == 0
    assert "Back room" not in output.read_text(encoding="utf-8")

    page = visit(output.as_uri(), CLOCK + LOADED_DICE)
    expect(page.locator("h1")).to_have_text(ODD)
    expect(page.locator("h1")).to_have_css("color", "rgb(255, 153, 204)")
    assert page.locator("img").evaluate("logo => logo.naturalWidth") == 9
    expect(page.locator("option:not([hidden])")).to_have_count(3)
    presses = some_presses(30)
    play(page, presses)
    expect(caption(page)).to_contain_text(ODD)
    assert (
        score(page) == hosts_score("veteran", presses, refitted) != hosts_score("veteran", presses)
    )


def test_an_archived_table_is_published_by_its_name(oracle, bench, ask, tmp_path):
    files = {WORDS_FILE: words_file(read_languages(["fr"]))}
    assert ask(bench(files=files, NAME="East hall", MACHINE="seer"), "pull").code == 0
    assert oracle("web", "-o", tmp_path / "east.html", "--table", "east hall").code == 0
    html = (tmp_path / "east.html").read_text(encoding="utf-8")
    cargo = json.loads(re.search('<script id="cargo"[^>]*>(.*?)</script>', html)[1])
    assert json.loads(cargo["exhibit"])["settings"]["MACHINE"] == "seer"
    assert '<html lang="fr">' in html


def test_only_its_own_file_is_replaced_and_the_page_is_the_same_each_time(
    default, oracle, tmp_path
):
    theirs, ours = tmp_path / "index.html", tmp_path / "oracle.html"
    theirs.write_text("<h1>The museum's home page</h1>", encoding="utf-8")
    assert oracle("web", "-o", theirs).code == 2
    assert theirs.read_text(encoding="utf-8") == "<h1>The museum's home page</h1>"
    ours.write_bytes(default.read_bytes() + b"from another computer")
    assert oracle("web", "-o", ours).code == 0
    assert ours.read_bytes() == default.read_bytes()


def test_a_page_that_would_be_too_large_is_refused(oracle, tmp_path):
    (tmp_path / "logo.png").write_bytes(bytes(600_000))
    (tmp_path / "theme.toml").write_text('logo = "logo.png"\n', encoding="utf-8")
    outcome = oracle("web", "-o", tmp_path / "page.html", "--theme", tmp_path / "theme.toml")
    assert outcome.code == 2
    assert "smaller logo" in outcome.err
    assert not (tmp_path / "page.html").exists()


def test_without_npm_the_package_is_given_once_as_a_file(oracle, tmp_path, monkeypatch):
    package, output = runtime.package(), tmp_path / "page.html"
    monkeypatch.setattr(runtime, "cached_file", lambda: tmp_path / "cache" / runtime.FILE)
    monkeypatch.setenv("PATH", str(tmp_path))
    outcome = oracle("web", "-o", output)
    assert (outcome.code, outcome.err.count("\n")) == (1, 1)
    assert f"`npm pack {runtime.PACKAGE}`. Then give --runtime" in outcome.err
    assert "is another file" in oracle("web", "-o", output, "--runtime", Path(__file__)).err
    assert not output.exists()
    assert oracle("web", "-o", output, "--runtime", package).code == 0
    assert runtime.package().read_bytes() == package.read_bytes()
