"""`oracle set`, the table's name, and the health that a pull reports."""

import csv

import pytest

from oracle_host.link import requests
from oracle_host.virtual.ds3231 import Ds3231
from tests.support.bench import BUTTONS, edited, some_presses
from tests.support.stores import flash_with

NAME = '=東館 <b>"É"</b>'


def test_it_changes_a_running_table_and_status_shows_every_change(bench, ask):
    table = bench(PIN_PIEZO="GP19")
    done = ask(table, "set", "BRIGHTNESS=60", "sound=OFF", "NAME=East hall", "--json").json
    assert done["changed"] == {"BRIGHTNESS": "60", "SOUND": "off", "NAME": "East hall"}
    table.power_cycle()
    text = ask(table, "status").out
    assert "East hall" in text and "BRIGHTNESS=60, PIN_PIEZO=GP19, SOUND=off" in text
    assert ask(table, "status", "--json").json["name"] == "East hall"


def test_a_press_made_while_the_settings_are_being_saved_counts(bench):
    table = bench()
    table.press("LRL")
    spend = table.flash.wait

    def wait(ms):
        if ms > 40:  # an erase
            table.wires.fallen.add(BUTTONS["R"])
        spend(ms)

    table.flash.wait = wait
    requests.change_settings(table.link, {"BRIGHTNESS": "60"})
    table.wait(500)
    assert sum(table.status().in_play) == 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["BRIGHTNESS=600"], "from 10 to 100"),
        (["BRIGTHNESS=60"], "Did you mean BRIGHTNESS"),
        (["LAYOUT=desk"], "oracle install --settings"),
        (["NAME=East", "hall"], "quote a value"),
        (["NAME=a\nSOUND=off"], "one line"),
        (["NAME=" + "館" * 41], "at most 120 bytes"),
        (["sound=on"], "given twice"),
    ],
)
def test_a_bad_value_names_its_cause_and_changes_nothing(bench, ask, words, cause):
    table = bench()
    outcome = ask(table, "set", "SOUND=off", *words)
    assert outcome.code == 2 and cause in outcome.err and table.flash.operations == 0


def test_all_five_fit_one_request(bench, ask):
    words = "BRIGHTNESS=100", "SOUND=off", "MACHINE=notebook", "GAME_LENGTH=200"
    assert ask(bench(), "set", *words, "NAME=" + "館" * 40, "--json").json["name"] == "館" * 40


def test_firmware_from_before_names_is_told_to_update(bench, ask):
    answer = "json.dumps(table.settings.values)"
    old = edited("link/answers.py", answer, f"{answer}.replace('NAME', 'OTHER')")
    outcome = ask(bench(files=old), "set", "SOUND=off")
    assert outcome.code == 1 and "oracle install" in outcome.err


def test_the_name_picks_the_table_and_stays_text_in_the_export_and_report(
    bench, ask, oracle, tmp_path
):
    named, other = bench(flash_with(2)), bench(seed=2, GAME_LENGTH=20)
    other.play(some_presses(20))
    for table in named, other:
        ask(table, "pull")
    ask(named, "set", f"NAME={NAME}")
    assert oracle("export", tmp_path, "--table", NAME.lower()).code == 0
    with (tmp_path / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["name"] for row in csv.DictReader(file)] == [f"'{NAME}"] * 2
    assert oracle("report", "-o", tmp_path / "r.html", "--table", NAME).code == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "=東館 &lt;b&gt;" in page and NAME not in page


def test_a_replacement_pico_gets_them_and_a_wrong_restore_gives_them_back(bench, ask):
    old, other = bench(flash_with(2)), bench(seed=2, GAME_LENGTH=20)
    other.play(some_presses(20))
    for table, words in (old, ["NAME=East", "BRIGHTNESS=60"]), (other, ["NAME=West"]):
        ask(table, "pull")
        ask(table, "set", *words)
    own = requests.settings(other.link)
    assert ask(other, "restore", "--table", "east", "--yes").code == 0
    assert requests.settings(other.link) == own | {"NAME": "East", "BRIGHTNESS": "60"}
    assert ask(other, "restore", "--table", "west", "--yes").code == 0
    assert requests.settings(other.link) == own


def test_pull_prints_the_health_and_exits_4_only_when_asked(bench, ask):
    table = bench()
    assert "good" in ask(table, "pull", "--check").out
    table.hold("L")
    table.wait(11_000)
    outcome = ask(table, "pull")
    assert outcome.code == 0 and "left button is stuck" in outcome.out
    assert ask(table, "pull", "--check").code == 4


def test_the_pull_that_files_a_fault_still_reports_it(bench, ask):
    table = bench()
    table.pico.interrupt(MemoryError())
    table.wait(7000)
    assert [ask(table, "pull", "--check").code for _ in range(2)] == [4, 0]


def test_a_button_that_stuck_and_recovered_is_in_the_report_once(bench, ask, oracle, tmp_path):
    table = bench(clock_chip=lambda now: Ds3231(now, 1_790_000_000))
    for _ in range(2):
        table.hold("R")
        table.wait(40_000)
        table.hold("R", False)
        table.wait(1000)
        ask(table, "pull")
    assert oracle("report", "-o", tmp_path / "r.html", "--json").json["stuck_episodes"] == 2
    assert '<th scope="row">Right</th>' in (tmp_path / "r.html").read_text(encoding="utf-8")
