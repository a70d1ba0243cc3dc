"""The real sources are not here, so a made-up repository stands in for one."""

import hashlib
import subprocess

import pytest

from tools import build_recordings as tool

EXPECTED = b"participant,sequence\n1,011\n"


@pytest.fixture
def study(tmp_path):
    events = tmp_path / "examples" / "eeg_matchingpennies" / "sub-05_events.tsv"
    events.parent.mkdir(parents=True)
    events.write_text("trial\thand_raised\n1\tleft\n2\tright\n3\tright\n")
    git = [
        "git",
        "-C",
        tmp_path / "examples",
        "-c",
        "user.name=A",
        "-c",
        "user.email=a@example.org",
    ]
    for command in "init", "add .", "commit --no-gpg-sign -m data":
        subprocess.run([*git, *command.split()], check=True, capture_output=True)
    events.write_text("changed since the commit")
    checksum = hashlib.sha256(EXPECTED).hexdigest()
    return tool.Study("presses/hands", "someone/examples", "HEAD", tool.appelhoff, checksum)


def test_a_study_is_read_from_its_commit_and_checked(study, tmp_path):
    assert tool.build(study, tmp_path, tmp_path / "out") is None
    assert (tmp_path / "out" / "presses" / "hands.csv").read_bytes() == EXPECTED


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"checksum": "0000"}, "differs"),
        ({"commit": "f" * 40}, "lacks files of commit"),
        ({"repository": "someone/absent"}, "needs git clone"),
    ],
)
def test_what_is_wrong_with_a_source_is_named(study, tmp_path, change, words):
    assert words in tool.build(study._replace(**change), tmp_path, tmp_path / "out")
