"""Replace only what this tool wrote."""

import errno

import pytest

from oracle_host.errors import BadInputError, OracleError
from oracle_host.files.destination import check_output, write_files, writing


def test_one_edited_file_stops_them_all(tmp_path):
    write_files(tmp_path, {"a.txt": b"ours 1", "deep/b.txt": b"ours 1"}, b"ours")
    write_files(tmp_path, {"a.txt": b"ours 2", "deep/b.txt": b"ours 2"}, b"ours")
    (tmp_path / "deep/b.txt").write_bytes(b"ours 2, and a note")
    with pytest.raises(BadInputError, match=r"b\.txt has been changed"):
        write_files(tmp_path, {"a.txt": b"ours 3", "deep/b.txt": b"ours 3"}, b"ours")
    assert (tmp_path / "a.txt").read_bytes() == b"ours 2"


def test_a_file_from_another_computer_is_known_by_its_mark(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"ours")
    check_output(tmp_path / "a.txt", b"ours")
    for mark in None, b"another kind":
        with pytest.raises(BadInputError, match=r"a\.txt is already there"):
            check_output(tmp_path / "a.txt", mark)


def test_a_full_disk_says_so_and_keeps_the_older_file(tmp_path):
    folder = tmp_path / "out"
    write_files(folder, {"a.txt": b"older"})
    with pytest.raises(OracleError, match="disk is full"), writing(folder / "a.txt") as draft:
        draft.write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [path.read_bytes() for path in folder.iterdir()] == [b"older"]
