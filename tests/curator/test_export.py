import csv
import errno
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from oracle_host import api
from oracle_host.archive.database import open_archive
from oracle_host.curator import export, selection
from oracle_host.curator.dates import Period
from oracle_host.files.atomic import replacing
from tests.curator.archives import COIN_LIKE, TABLE, add_table, at, game, insert, peeked
from tests.support.bench import Bench, some_presses


def read(path):
    with path.open(encoding="ascii", newline="") as file:
        return list(csv.DictReader(file))


def column(path, name):
    return [row[name] for row in read(path)]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "new" / "out"


def test_a_game_played_on_the_table_comes_back_press_for_press(oracle, out):
    bench, presses = Bench(GAME_LENGTH=20), "LLRLLRLLR" + some_presses(11)
    bench.play(presses)
    with bench.serving() as port:
        assert oracle("pull", "--port", port).code == 0

    outcome = oracle("export", out, "--json")

    assert (outcome.code, outcome.json["games"], outcome.json["presses"]) == (0, 1, 20)
    (played,) = read(out / "games.csv")
    assert (played["presses"], played["ending"], played["virtual"]) == (presses, "finished", "TRUE")
    assert (int(played["player_points"]), int(played["machine_points"])) == bench.score()
    rows = read(out / "presses.csv")
    assert "".join(row["press"] for row in rows) == presses
    assert "".join(row["guess"] for row in rows) == played["guesses"]
    assert [row["number"] for row in rows] == [str(number) for number in range(1, 21)]
    assert [row["decided_by"] for row in rows[:9]] == ["coin", "coin", *"0001002"]


def test_every_game_is_there_and_says_what_it_is(oracle, archive, out, monkeypatch):
    monkeypatch.setattr(selection, "BATCH_GAMES", 2)
    honest = some_presses(100)
    cut = game("LRR", ending="interrupted", started=None, seconds=None)
    odd = [game(honest, seconds=9.0), game("LLR" * 30), peeked(100)]
    add_table(archive, [game(honest), cut, *odd], opening=2)
    add_table(archive, [game(honest)], table="b2", virtual=True)

    said = oracle("export", out).err
    assert "1 virtual game" in said and "1 test game" in said

    rows = read(out / "games.csv")
    marks = [[name for name, cell in row.items() if cell == "TRUE"] for row in rows]
    assert marks == [["bench"], [], ["fast"], ["periodic"], ["coached"], ["virtual"]]
    assert (rows[1]["started"], rows[1]["seconds"], rows[1]["ending"]) == ("", "", "interrupted")
    presses = read(out / "presses.csv")
    same = ("table", "game", "repeat", "virtual", "bench")
    assert len(presses) == 493
    assert {tuple(map(p.get, same)) for p in presses} == {tuple(map(r.get, same)) for r in rows}


def test_other_machines_name_their_own_deciders(oracle, archive, out):
    presses = some_presses(60)
    lost_crowd = game(presses, "veteran", crowd=12345)
    add_table(archive, [game(presses, "veteran"), game(presses, "seer"), lost_crowd])

    assert "1 game whose crowd table" in oracle("export", out).err

    rows = read(out / "presses.csv")
    veteran, seer, unknown = ({r["decided_by"] for r in rows if r["game"] == n} for n in "123")
    assert {"coin", "crowd"} < veteran <= {"coin", "crowd", *"012345"}
    assert (seer, unknown, len(rows)) == ({"coin", "situation"}, {""}, 180)


def test_days_are_whole_and_in_the_chosen_zone_even_when_the_clocks_change(oracle, archive, out):
    moments = ["27T23:59:59+01:00", "28T00:00:00+01:00", "28T23:59:59+02:00", "29T00:00:00+02:00"]
    games = [game("LR", started=at(f"2027-03-{moment}")) for moment in moments]
    add_table(archive, [*games, game("LR", started=None)])

    day = ("--since", "2027-03-28", "--until", "2027-03-28", "--timezone", "europe/oslo")
    outcome = oracle("export", out, *day)

    assert column(out / "games.csv", "started") == [f"2027-03-{m}" for m in moments[1:3]]
    assert column(out / "presses.csv", "game") == list("2233")
    assert "Left out 1 game with no date" in outcome.err
    assert oracle("export", out, "--until", "2027-03-27T23:00Z", "--json").json["games"] == 2


@pytest.mark.skipif(os.name != "posix", reason="only POSIX takes its zone from TZ")
def test_the_default_zone_is_the_computers(archive, out):
    add_table(archive, [game("LR", started=at("2027-03-10T23:30Z"))])
    command = [sys.executable, "-m", "oracle_host", "export", out, "--since", "2027-03-11"]

    subprocess.run(command, env=os.environ | {"TZ": "NPT-5:45"}, check=True, capture_output=True)

    assert column(out / "games.csv", "started") == ["2027-03-11T05:15:00+05:45"]


@pytest.mark.parametrize(
    ("given", "cause"), [("f", "is not a table in the archive"), ("a1", "more than one table")]
)
def test_a_table_that_cannot_be_chosen_gets_its_cause(oracle, archive, out, given, cause):
    add_table(archive, [game("LR")])
    add_table(archive, [game("RL")], table="a1f0")

    for command in (("export", out, "--table"), ("decide", "apart")):
        outcome = oracle(*command, given)
        assert (outcome.code, cause in outcome.err, "--table" in outcome.err) == (2, True, False)


def test_one_table_can_be_chosen_and_its_id_stays_text(oracle, archive, out):
    add_table(archive, [game("LR")])
    add_table(archive, [game("RL")], table="=b2")

    oracle("export", out, "--table", "=B")

    assert column(out / "games.csv", "table") == ["'=b2"]
    assert column(out / "presses.csv", "table") == ["'=b2"] * 2


def test_no_games_give_files_with_only_their_headings(oracle, archive, out):
    add_table(archive, [game("LR")])

    assert oracle("export", out, "--since", "2030-01-01").code == 0

    assert (out / "presses.csv").read_bytes() == ",".join(export.PRESS_COLUMNS).encode() + b"\r\n"
    assert read(out / "games.csv") == []


def test_games_only_owns_up_to_an_older_presses_file(oracle, archive, out):
    add_table(archive, [game("LR")])
    assert oracle("export", out, "--games-only", "--json").json["files"] == [str(out / "games.csv")]
    assert not (out / "presses.csv").exists()
    oracle("export", out)
    assert "from an earlier export" in oracle("export", out, "--games-only").err


def test_an_interrupted_export_leaves_the_last_good_one(oracle, archive, out, monkeypatch):
    add_table(archive, [game("LR"), game("LLL"), game("RRRR")])
    oracle("export", out, "--timezone", "Asia/Tokyo")
    before = {path.name: path.read_bytes() for path in out.iterdir()}

    def ctrl_c(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(export, "_press_lines", ctrl_c)

    assert oracle("export", out, "--timezone", "UTC").code == 130
    assert {path.name: path.read_bytes() for path in out.iterdir()} == before


def test_a_pull_can_write_during_an_export_and_does_not_join_it(archive, out, monkeypatch):
    monkeypatch.setattr(selection, "BATCH_GAMES", 1)
    add_table(archive, [game("LR"), game("LL")])
    steps = []

    def pull_meanwhile(done, total):
        steps.append((done, total))
        with closing(sqlite3.connect(archive, timeout=0)) as other, other:
            insert(other, 1, [game("RR", number=10 + done)])

    with open_archive(archive) as database:
        tables = selection.find_tables(database, None)
        export.export(database, tables, Period(), out, False, pull_meanwhile)

    assert (column(out / "games.csv", "game"), steps) == (["1", "2"], [(1, 2), (2, 2)])


def test_a_second_export_into_the_same_folder_is_turned_away(oracle, archive, out):
    add_table(archive, [game("LR"), game("LL")])
    out.mkdir(parents=True)
    (out / "presses.csv.0badc0de.part").write_text("left by an export that was killed")
    second = []

    def meanwhile(*_):
        second.append(oracle("export", out, "--since", "2030-01-01"))

    with open_archive(archive) as database:
        export.export(
            database, selection.find_tables(database, None), Period(), out, False, meanwhile
        )

    assert (second[0].code, "Another export" in second[0].err) == (1, True)
    assert {path.name: len(read(path)) for path in out.iterdir()} == {
        "games.csv": 2,
        "presses.csv": 4,
    }


def test_two_writers_of_one_file_never_mix(tmp_path):
    path = tmp_path / "report.html"
    with replacing(path) as first, replacing(path) as second:
        first.write_text("first")
        second.write_text("second")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["first"]


def test_a_verdict_needs_twenty_presses_and_a_tell_needs_a_human(oracle, archive, out):
    played = "LR" * 50, "LR" * 9 + "L", COIN_LIKE, "R" * 100
    add_table(archive, list(map(game, played)))
    oracle("export", out)
    names = "verdict", "one_in", "tell_after", "tell_then", "tell_times", "tell_of"
    human, short, coin, one_sided = ([row[n] for n in names] for row in read(out / "games.csv"))
    assert (human[:2], human[4:], short) == (["human", "1000"], ["99", "99"], [""] * 6)
    assert coin == ["coin", "1", "", "", "", ""]
    assert one_sided == ["human", "1000", "", "R", "100", "100"]
    judged = [(each.verdict, each.one_in) for each in api.read_games(archive)]
    assert judged == [("human", 1000), (None, None), ("coin", 1), ("human", 1000)]


def test_an_earlier_releases_files_are_replaced(oracle, archive, out):
    add_table(archive, [game("LR")])
    out.mkdir(parents=True)
    heading = ",".join(export.GAME_COLUMNS[: export.GAME_COLUMNS.index("name") + 1])
    (out / "games.csv").write_text(f"{heading}\r\n", "utf-8-sig", newline="")
    (out / "presses.csv").write_bytes(b"table,game,number,press,guess,decided_by\r\n")
    assert oracle("export", out).code == 0
    assert len(read(out / "presses.csv")) == 2


def test_a_users_own_presses_file_stops_both(oracle, archive, out):
    add_table(archive, [game("LR")])
    out.mkdir(parents=True)
    (out / "presses.csv").write_text("participant,sequence\nana,LRRL\n")
    outcome = oracle("export", out)
    assert (outcome.code, str(out / "presses.csv") in outcome.err) == (2, True)
    assert [path.name for path in out.iterdir()] == ["presses.csv"]
    assert oracle("export", out, "--games-only").code == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--since", "31/03/2027"], "not a usable date"),
        (["--until", "2027-02-30"], "not a usable date"),
        (["--since", "0001-01-01", "--timezone", "Asia/Tokyo"], "not a usable date"),
        (["--until", "9999-12-31"], "not a usable date"),
        (["--since", "2027-04-01", "--until", "2027-03-01"], "is after"),
        (["--timezone", "Europe"], "is unknown"),
        (["--table", "f"], TABLE),
        (["--archive", "missing.sqlite"], "no archive"),
    ],
)
def test_a_bad_option_is_one_line_and_writes_nothing(oracle, archive, out, options, cause):
    add_table(archive, [game("LR")])

    outcome = oracle("export", out, *options)

    assert (outcome.code, outcome.err.count("\n"), out.exists()) == (2, 1, False)
    assert cause in outcome.err


@pytest.mark.parametrize(
    "damage",
    [
        {"presses": "LXR"},
        {"presses": "L\0R", "guesses": "L\0R"},
        {"presses": "LéR"},
        {"presses": b"LRL"},
        {"presses": "", "guesses": ""},
        {"presses": "L" * 201, "guesses": "L" * 201},
        {"guesses": "L"},
        {"machine": "hal"},
        {"ending": "=1+1"},
        {"started": 10**15},
        {"started": "noon"},
        {"seconds": -1},
        {"seconds": 1e300},
        {"machine_points": "=1+1"},
        {"crowd": "=1+1"},
    ],
    ids=str,
)
def test_a_damaged_game_is_named(oracle, archive, out, damage):
    games = [game("LRL"), game("LRL")._replace(**damage), game("LRL")]
    add_table(archive, games, player_points=0, machine_points=0, opening=4)

    outcome = oracle("export", out)

    assert (outcome.code, list(out.iterdir())) == (2, [])
    assert f"Game 2 of table {TABLE} is damaged" in outcome.err


def test_a_full_disk_is_named_and_the_older_export_stays(oracle, archive, tmp_path, monkeypatch):
    def no_space(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    out = tmp_path / "out"
    add_table(archive, [game("LRL")])
    oracle("export", out)
    older = {file: file.read_bytes() for file in out.iterdir()}
    add_table(archive, [game("RR")], table="b2")
    monkeypatch.setattr(export, "_press_lines", no_space)

    outcome = oracle("export", out)

    assert (outcome.code, "The disk is full" in outcome.err) == (1, True)
    assert {file: file.read_bytes() for file in out.iterdir()} == older


def test_a_file_is_not_a_folder(oracle, archive):
    add_table(archive, [])
    outcome = oracle("export", archive)
    assert (outcome.code, "is a file" in outcome.err) == (2, True)


def test_the_data_dictionary_explains_every_column(archive):
    add_table(archive, [])
    page = Path(__file__).parents[2] / "docs" / "data-dictionary.md"
    sections = re.split(r"^#+ `?([\w.]+).*$", page.read_text(encoding="utf-8"), flags=re.M)
    explained = {
        title: {
            name
            for cell in re.findall(r"^\|([^|]*)", text, re.M)
            for name in re.findall(r"`(\w+)`", cell)
        }
        for title, text in zip(sections[1::2], sections[2::2], strict=True)
    }
    columns = {"games.csv": export.GAME_COLUMNS, "presses.csv": export.PRESS_COLUMNS}
    with open_archive(archive) as database:
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            columns[table] = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]

    assert {name: explained.get(name) for name in columns} == {
        name: set(listed) for name, listed in columns.items()
    }
