"""One rule for every command that writes a file."""

import pytest

from tests.support.bench import some_presses
from tests.support.stores import flash_with

WRITERS = {
    "out.html": ("report", "-o"),
    "out.json": ("fit", "people.txt", "-o"),
    "out.csv": ("lab", "measure", "people.txt", "--csv"),
    "out.svg": ("lab", "scan", "digits.txt", "-o"),
}


@pytest.mark.parametrize("name", WRITERS)
def test_it_replaces_its_own_kind_unasked_and_nothing_else(
    bench, ask, oracle, data_folder, tmp_path, monkeypatch, name
):
    monkeypatch.chdir(tmp_path)
    ask(bench(flash_with(1)), "pull")
    (tmp_path / "people.txt").write_text("\n".join(some_presses(40, n) for n in range(30)))
    (tmp_path / "digits.txt").write_text("73920584617309258146" * 3)
    for _ in range(2):
        assert oracle(*WRITERS[name], f"new-{name}").code == 0
    archive = (data_folder / "archive.sqlite").read_bytes()
    for precious, content in ((name, archive), ("notes.docx", b"mine")):
        (tmp_path / precious).write_bytes(content)
        assert oracle(*WRITERS[name], precious).code == 2
        assert (tmp_path / precious).read_bytes() == content
