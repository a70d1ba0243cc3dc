import pytest

from oracle_host.files.spreadsheet import as_text, open_csv


@pytest.mark.parametrize("cell", ["=cmd", "+1+1", "-1+1", "@SUM(A1)", "\t=1", "\r=1", "\uff1d1"])
def test_formulas_become_text(cell):
    assert as_text(cell) == f"'{cell}"


@pytest.mark.parametrize("cell", ["", "Zoë", "a=b", "-3", "-0.25"])
def test_other_cells_are_left_alone(cell):
    assert as_text(cell) == cell


def test_an_interrupted_write_leaves_the_older_file(tmp_path):
    path = tmp_path / "games.csv"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), open_csv(path) as file:
        file.write("new")
        raise KeyboardInterrupt
    assert [(found, found.read_text()) for found in tmp_path.iterdir()] == [(path, "old")]


def test_a_failure_names_the_file_that_was_asked_for(tmp_path):
    path = tmp_path / "missing" / "games.csv"
    with pytest.raises(FileNotFoundError) as failure, open_csv(path):
        pass
    assert failure.value.filename == str(path)
