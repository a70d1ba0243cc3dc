import json
import re
from random import Random

import pytest

from oracle.machines import NAMES
from oracle_host.archive.analysis import DECIDERS
from oracle_host.archive.database import open_archive
from oracle_host.curator import selection
from oracle_host.curator.figures import sample
from tests.curator.archives import NOON, TABLE, add_table, game, peeked
from tests.support.bench import Bench, some_presses
from tests.support.tiers import need_module, need_program


def switcher(seed, length=100):
    luck, presses = Random(seed), "L"
    while len(presses) < length:
        presses += "LR"[(presses[-1] == "R") ^ (luck.random() < 0.72)]
    return presses


def test_one_game_on_the_virtual_table_is_reported_as_that(oracle, report):
    bench = Bench(GAME_LENGTH=20)
    bench.play(some_presses(20))
    with bench.serving() as port:
        oracle("pull", "--port", port)

    figures, words = report()

    player, machine = bench.score()
    assert (figures["player_points"], figures["machine_points"]) == (player, machine)
    assert (figures["accuracy"], figures["accuracy_interval"]) == (machine / 20, None)
    assert figures["virtual"] and figures["reconciled"]
    assert "not by museum visitors" in words[:200]
    assert f"ended Player {player}, Machine {machine}" in words
    assert "too few games" in words


def test_a_season(report, archive, monkeypatch):
    monkeypatch.setattr(selection, "BATCH_GAMES", 7)
    monkeypatch.setattr(sample, "SAMPLE_GAMES", 25)
    public = [game(switcher(day), started=NOON + 86400 * 9 * day) for day in range(40)]
    public += [game("LRR", ending="interrupted", started=None, seconds=None), peeked(100)]
    add_table(archive, [game("L" * 100), game(switcher(99)), *public], opening=2, overwritten=[2])
    add_table(archive, [game("R" * 100)] * 3, table="b2", virtual=True)

    figures, words = report()

    hits = sum(each.machine_points for each in public)
    assert (figures["games"], figures["presses"], figures["accuracy"]) == (42, 4103, hits / 4103)
    assert figures["accuracy_interval"][0] < hits / 4103 < figures["accuracy_interval"][1]
    assert figures["machine_won"] == sum(each.machine_points > 50 for each in public) / 41
    assert figures["tells"]["with_a_tell"] > 20 and 0.02 < figures["tells"]["coin_share"] < 0.07
    assert figures["called_human"] > 0.8 > 0.3 > figures["coin_called_human"]
    assert (figures["tables"], figures["virtual"], figures["missed_games"]) == ([TABLE], False, 1)
    assert (figures["left_out"]["virtual"], figures["left_out"]["bench"]) == (3, 1)
    assert figures["flagged"] == {"fast": 0, "periodic": 0, "coached": 1, "any": 1}
    for said in (
        f"42 games the machine was right {hits / 4103:.1%} of the time",
        "10 March 2027 to 24 February 2028",
        "They change sides too often",
        "3,507 to 5,010. That is an anecdote",
        "1 game was overwritten before a pull",
        "Time zone: UTC",
        "seen at least twice",
        "of pairs of consecutive presses",
        "The commonest tell Switching sides too often",
        "with no date 1 interrupted by a power cut or a restart 1",
        "Which band decided sample",
        "come from 25 of the 42 games",
    ):
        assert said in words
    assert "not by museum visitors" not in words


@pytest.mark.usefixtures("no_charts")
def test_each_game_left_out_has_one_reason(report, archive):
    games = [game("LR" * 20, started=started) for started in (NOON, NOON, None, 1, NOON)]
    add_table(archive, [*games, game("LRR", ending="abandoned")], opening=2)

    figures, words = report("--since", "2027-03-01", "--exclude-flagged")

    left_out = {"virtual": 0, "bench": 1, "undated": 1, "outside_dates": 1, "flagged": 2}
    assert (figures["games"], figures["presses"], figures["left_out"]) == (1, 3, left_out)
    assert figures["player_points"] + figures["machine_points"] == 163
    assert (figures["machine_won"], figures["called_human"]) == (None, None)
    assert "1 March 2027 to 10 March 2027, when its games" in words and "Left out 5" in words


@pytest.mark.usefixtures("no_charts")
def test_a_virtual_table_among_real_ones_must_be_named(report, archive):
    add_table(archive, [])
    add_table(archive, [game("L")], table="b2", virtual=True)

    figures, words = report()
    assert (figures["games"], figures["virtual"], "name it with --table" in words) == (
        0,
        False,
        True,
    )

    figures, words = report("--table", "b")
    assert (figures["games"], figures["virtual"], figures["alternation"]) == (1, True, None)
    assert "not by museum visitors" in words


@pytest.mark.parametrize("machine", ["veteran", "seer"])
def test_undated_games_of_other_machines_on_two_tables(report, archive, machine):
    games = [game(switcher(seed, 30), machine, started=None) for seed in range(3)]
    add_table(archive, games)
    add_table(archive, [game("LRL", started=None)], table="b2")

    figures, words = report()

    assert figures["player_points"] + figures["machine_points"] == 93
    for said in (
        "No game has a date",
        {"veteran": "all six counts vote", "seer": "the count stops at 3"}[machine],
        "Each table keeps its own score",
        "More than one machine",
        "replayed",
    ):
        assert said in words


@pytest.mark.usefixtures("no_charts")
def test_a_game_that_cannot_be_replayed_still_counts(report, archive):
    add_table(archive, [game("LRLL", "veteran", crowd=12345)])
    figures, words = report()
    assert (figures["presses"], "replayed" in words) == (4, False)


def test_an_archive_that_was_never_pulled_into(report, archive):
    with open_archive(archive, create=True):
        pass
    figures, words = report()
    assert (figures["games"], figures["accuracy"], figures["tables"]) == (0, None, [])
    assert "No games to report" in words


@pytest.mark.parametrize(
    ("pull", "verdict"),
    [
        ({}, "Score and games agree to the point"),
        ({"player_points": 7}, "do not agree. Run oracle verify"),
        ({"score_lost": True}, "lost its score"),
    ],
)
def test_the_books(report, archive, pull, verdict):
    add_table(archive, [], table="<b>&", **pull)
    figures, words = report()
    assert (figures["reconciled"], verdict in words) == (not pull, True)
    assert "Table <b>&" in words


def test_only_logged_games_agree_to_the_point(report, archive):
    add_table(archive, [], in_play_player=1, player_points=1)
    _, words = report()
    assert "In play at the pull 1 0 1" in words and "to the point" not in words


def test_five_games_support_no_claims(report, archive):
    add_table(archive, [game("LR" * 50)] * 5)
    figures, words = report("--until", "2099-01-01")
    low, high = figures["accuracy_interval"]
    assert low < figures["accuracy"] < high and "100.0% to 100.0%" not in words
    assert "too few games to say what visitors do" in words
    assert not re.search("They change sides|2099", words)


@pytest.mark.parametrize("machine", NAMES)
@pytest.mark.usefixtures("no_charts")
def test_every_guess_is_explained_in_the_terms_of_its_machine(report, archive, file, machine):
    played = game(switcher(1), machine)
    add_table(archive, [played])
    report()
    steps = json.loads(re.search(r"const steps = (.*);", file.read_text("utf-8"))[1])
    sentences = [step["text"] for step in steps]
    for step, decider in zip(steps, played.deciders, strict=True):
        notes = step["notes"]
        deciding = [at for at, note in enumerate(notes) if note in ("decides", "pushes hardest")]
        assert deciding == [step["band"]] * (step["band"] >= 0)
        assert ("coin" in step["text"]) == (DECIDERS[decider] == "coin")
        assert ("laboratory volunteers" in step["text"]) == (DECIDERS[decider] == "crowd")
    assert steps[-1]["hits"] == played.machine_points and "&" not in "".join(sentences)
    assert "coin" in sentences[0]
    assert any("three to one" in sentence for sentence in sentences) == (machine == "seer")


@pytest.mark.parametrize(
    "damage",
    [{"presses": "L,R"}, {"guesses": "L"}, {"machine": "hal"}, {"started": "noon"}],
    ids=str,
)
def test_a_damaged_game_is_named(oracle, archive, file, damage):
    add_table(archive, [game("LRL"), game("LRL")._replace(**damage), game("LRL")])
    outcome = oracle("report", "-o", file)
    assert (outcome.code, f"Game 2 of table {TABLE} is damaged" in outcome.err) == (2, True)


def test_the_archive_is_never_written_over(oracle, archive):
    add_table(archive, [game("LR")])
    before = archive.read_bytes()

    for path, cause in ((archive, "already there"), (archive.parent, "is a folder")):
        outcome = oracle("report", "-o", path)
        assert (outcome.code, cause in outcome.err) == (2, True)
    assert archive.read_bytes() == before


@pytest.mark.usefixtures("no_charts")
def test_it_replaces_an_earlier_releases_report_and_poses_as_no_pdf(oracle, archive, tmp_path):
    add_table(archive, [game("LR")])
    older = b'<!doctype html>\n<meta name="generator" content="oracle 1.1.0">'
    for name, page, code in ("old.html", older, 0), ("index.html", b"<h1>Our museum</h1>", 2):
        (tmp_path / name).write_bytes(page)
        assert oracle("report", "-o", tmp_path / name).code == code
        assert ((tmp_path / name).read_bytes() == page) == bool(code)
    assert "print that to PDF" in oracle("report", "-o", tmp_path / "report.pdf").err
    assert not (tmp_path / "report.pdf").exists()


def test_in_a_browser_it_needs_nothing_fits_a_phone_and_replays(report, archive, file):
    need_module("playwright", "test")
    chromium = need_program("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    worked = game("LLRLLRLLR" + some_presses(91))
    add_table(
        archive,
        [worked, game("LR", ending="abandoned", started=NOON + 86400)],
        settings=json.dumps({"NAME": "W" * 40}),
    )
    report("--title", "Wissenschaftsmuseumsausstellung")
    requests, errors = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 320, "height": 640}, offline=True)
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(file.as_uri())
        page.get_by_role("slider").fill("9")

        assert page.evaluate("document.documentElement.scrollWidth") == 320
        ids = page.eval_on_selector_all("[id]", "all => all.map(each => each.id)")
        assert len(ids) == len(set(ids))
        assert page.inner_text(".decides").split() == ["Last", "2", "decides"]
        assert page.locator("[data-note]").all_inner_texts()[:3] == ["seen only once"] * 3
        grains = page.eval_on_selector_all(".band i", "all => all.map(i => i.children.length)")
        assert grains == [0, 1, 0, 1, 0, 1, 0, 2, 3, 2, 6, 2]
        page.emulate_media(media="print")
        page.set_viewport_size({"width": 680, "height": 640})  # A4, inside its margins
        assert page.locator("#first-page").bounding_box()["height"] < 950  # and US Letter
        assert "After LL, the player had gone Left 0 times and Right 2" in page.inner_text(
            "#replay"
        )
    assert (requests, errors) == ([file.as_uri()], [])
