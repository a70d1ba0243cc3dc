"""One rule for every command that writes a file: replace only what it wrote."""

import shutil

import pytest

from oracle_host.files.places import receipts_folder
from oracle_host.virtual.browser import runtime
from tests.curator.archives import add_table, game
from tests.support.bench import some_presses

# Each command, and one of the files that it writes.
WRITERS = {
    "report -o out/report.html": "report.html",
    "export out": "presses.csv",
    "fit people.txt -o out/crowd.json": "crowd.json",
    "lab measure people.txt --csv out/measures.csv": "measures.csv",
    "lab scan digits.txt -o out/scan.svg": "scan.svg",
    "lab scan digits.txt -o out/scan.png": "scan.png",
    "lab scan digits.txt -o out/scan.pdf": "scan.pdf",
    "artwork out": "wall-label.pdf",
    "web -o out/index.html": "index.html",
}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(("command", "name"), WRITERS.items())
def test_it_replaces_its_own_file_and_no_one_elses(
    oracle, data_folder, tmp_path, monkeypatch, command, name
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runtime, "package", lambda given: given)  # so that nothing is fetched
    monkeypatch.setattr(runtime, "unpacked", lambda package: ("//", b""))
    add_table(data_folder / "archive.sqlite", [game("LRL")])
    (tmp_path / "people.txt").write_text("\n".join(some_presses(40, n) for n in range(30)))
    (tmp_path / "digits.txt").write_text("73920584617309258146" * 3)
    file = tmp_path / "out" / name
    file.parent.mkdir()

    def refuses():
        before, outcome = contents(file.parent), oracle(*command.split())
        return (outcome.code, name in outcome.err, contents(file.parent)) == (2, True, before)

    file.write_text("<h1>Our museum</h1>")
    assert refuses()
    file.unlink()
    assert oracle(*command.split()).code == 0
    shutil.rmtree(receipts_folder())  # as on another computer
    (tmp_path / "people.txt").write_text("\n".join(some_presses(41, n) for n in range(30)))
    assert oracle(*command.split()).code == 0
    file.write_bytes(file.read_bytes() + b"\nA note of the curator's")
    assert refuses()


@pytest.mark.parametrize(("added", "code"), [("", 0), (",my notes", 2)])
def test_an_export_with_fewer_columns_is_ours_unless_one_was_added(
    oracle, data_folder, tmp_path, added, code
):
    add_table(data_folder / "archive.sqlite", [game("LRL")])
    heading = f"table,game,number,press,guess,decided_by{added}\r\n"
    (tmp_path / "presses.csv").write_bytes(heading.encode())
    assert oracle("export", tmp_path).code == code
