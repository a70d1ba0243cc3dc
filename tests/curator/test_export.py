import csv

from tests.bench import Bench, some_presses


def read(path):
    with path.open(encoding="ascii", newline="") as file:
        return list(csv.DictReader(file))


def test_a_game_played_on_the_table_comes_back_press_for_press(oracle, tmp_path):
    from oracle_host.archive.database import open_archive
    from oracle_host.pull import pull

    bench, presses = Bench(GAME_LENGTH=20), "LLRLLRLLR" + some_presses(11)
    bench.play(presses)
    with open_archive(tmp_path / "a.sqlite", create=True) as archive:
        pull(bench.link, archive, lambda *_: None)

    outcome = oracle("export", tmp_path / "out", "--archive", tmp_path / "a.sqlite", "--json")

    assert (outcome.code, outcome.json["games"], outcome.json["presses"]) == (0, 1, 20)
    (game,) = read(tmp_path / "out" / "games.csv")
    assert (game["presses"], game["ending"], game["virtual"]) == (presses, "finished", "TRUE")
    assert (int(game["player_points"]), int(game["machine_points"])) == bench.score()
    rows = read(tmp_path / "out" / "presses.csv")
    assert "".join(row["press"] for row in rows) == presses
    assert "".join(row["guess"] for row in rows) == game["guesses"]
    assert [row["decided_by"] for row in rows[:9]] == ["coin", "coin", *"0001002"]
