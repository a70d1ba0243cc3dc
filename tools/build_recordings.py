"""Builds recordings/, the studies behind the figures, from clones of their public sources.

    pip install mat-io rdata
    python tools/build_recordings.py clones/ recordings/

A source that is missing from clones/ is reported with the command that clones it. Files are read
from the stated commit, whatever is checked out. Nothing is downloaded.
"""

import argparse
import csv
import hashlib
import io
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

Rows = Iterable[tuple[object, str]]  # who, and their sequence


class Clone(NamedTuple):
    folder: Path
    commit: str

    def git(self, *arguments: str) -> bytes:
        return subprocess.run(
            ["git", "-C", self.folder, *arguments], capture_output=True, check=True
        ).stdout

    def files(self, pattern: str) -> list[str]:
        names = self.git("ls-tree", "-rz", "--name-only", self.commit).decode().split("\0")
        return sorted(name for name in names if fnmatch(name, pattern))

    def read(self, name: str) -> bytes:
        return self.git("show", f"{self.commit}:{name}")

    def rows(self, name: str, delimiter: str = ",") -> list[list[str]]:
        text = io.StringIO(self.read(name).decode("utf-8-sig", "replace"), newline=None)
        return [row for row in csv.reader(text, delimiter=delimiter) if row]

    def records(self, name: str, delimiter: str = ",") -> list[dict[str, str]]:
        """By column name. PsychoPy puts a line of settings above the header."""
        header, *rows = (
            row for row in self.rows(name, delimiter) if "'expName'" not in "".join(row)
        )
        return [dict(zip(header, row, strict=False)) for row in rows]


def appelhoff(clone: Clone) -> Rows:
    for name in clone.files("eeg_matchingpennies/*_events.tsv"):
        hands = (row["hand_raised"] for row in clone.records(name, "\t"))
        yield name, "".join({"left": "0", "right": "1"}[hand] for hand in hands)


def boayue(clone: Clone) -> Rows:
    """The sessions before any brain stimulation, and the second pilot study."""
    keys = {"lctrl": "0", "lalt": "0", "rctrl": "1", "z": "0", "m": "1"}
    for pattern in "data/raw/hdtdcs/*_baseline_*.csv", "data/raw/pilot2/behavior/*.csv":
        for name in clone.files(pattern):
            yield (
                name,
                "".join(keys.get(row.get("response", ""), "") for row in clone.records(name)),
            )


def groot(clone: Clone) -> Rows:
    """A row for each block of random tapping. A block ends with a probe."""
    for name in clone.files("data/groot22/*_FT-RNGT.csv"):
        block = ""
        for row in clone.records(name):
            if row["block_type"] == "random" and row["stimulus"] == "tap":
                block += {"b": "0", "e": "1"}.get(row["response"], "")
            elif row["stimulus"] == "probe" and block:
                yield name, block
                block = ""


def guseva(clone: Clone) -> Rows:
    import matio

    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "data.mat")).write_bytes(clone.read("behavioralData.mat"))
        people = matio.load_from_mat(path)["behavioralData"]
    for instruction in "ER", "MC", "FC":  # be random, toss a mental coin, choose freely
        for person, trials in people["response"][people["conditionName"] == instruction].items():
            sides = ({1: "0", 2: "0", 3: "1", 4: "1"}.get(key, "") for key in trials["keys"])
            yield person, "".join(sides)


def waade(clone: Clone) -> Rows:
    """Each finished game of 60 trials."""
    games = defaultdict(dict)
    for row in clone.records("dev/CogSci19_MatchingPennies_TOM_data.csv"):
        games[row["participant.code"], row["Framing"]][int(row["trial"])] = row["decision"]
    for (person, _), trials in games.items():
        if len(trials) == 60:
            yield person, "".join(trials[trial] for trial in sorted(trials))


WORKER, STATUS, ANSWERS = 15, 16, slice(27, 30)  # columns of Mechanical Turk's results


def every_second_worker(clone: Clone, *names: str) -> Rows:
    """Their approved answers of 50 symbols or more. One that was pasted twice counts once."""
    answers = [
        (row[WORKER], answer.lower())
        for name in names
        for row in clone.rows(f"raw_data/{name}.csv")
        for answer in dict.fromkeys(row[ANSWERS])
        if row[STATUS] == "Approved" and len(answer) >= 50
    ]
    kept = list(dict(answers))[1::2]
    return [(worker, answer) for worker, answer in answers if worker in kept]


def ellis_presses(clone: Clone) -> Rows:
    for worker, answer in every_second_worker(clone, "batch_ht"):
        yield worker, answer.translate(str.maketrans("th", "01"))


def ellis_digits(clone: Clone) -> Rows:
    return every_second_worker(clone, "batch_ds", "Batch_ds_longer")


def oomens(clone: Clone) -> Rows:
    import rdata

    table = rdata.read_rda(io.BytesIO(clone.read("data/RNG.rda")), default_encoding="ascii")["RNG"]
    for person, trials in table.groupby("ID", sort=False, observed=True):
        yield person, "".join(str(int(number)) for number in trials["number"])


def towse(clone: Clone) -> Rows:
    """People who spoke alone, at both paces. The numbers 1 to 10 become the digits 0-9."""
    people = defaultdict(list)
    for name in clone.files("data/towse16/Response_Sequences_E1E2/[FS]*/*"):
        people[re.search("/0*([0-9]+[ab]?)[^/]*$", name)[1]].append(clone.read(name).split())
    for name in clone.files("data/towse16/PLOS_E3_*_RawData.csv"):
        trials = clone.records(name)
        for person in (column for column in trials[0] if re.search("[0-9]", column)):
            for pace in "Slow", "Fast":
                people[person].append([row[person] for row in trials if row.get("Type") == pace])
    for person, sequences in sorted(people.items()):
        for numbers in sequences:
            yield person, "".join(str(int(number) - 1) for number in numbers if number.isdigit())


class Study(NamedTuple):
    name: str
    repository: str
    commit: str
    rows: Callable[[Clone], Rows]
    checksum: str  # the start of the SHA-256 of the file on which the published figures rest


CASTILLO = (
    "lucas-castillo/materials_2025_afewsecondstoberandom",
    "6b97396d4d0b5fab8e4fcdc0e4c7d33a9aa666b4",
)
ELLIS = "kitchWWW/HumanRandom", "45e12ea4555e2c1ea2ace63f47b332db0e918f96"
STUDIES = (
    Study("digits/ellis2019", *ELLIS, ellis_digits, "0649ff5b0d5cc3a3"),
    Study(
        "digits/oomens2015",
        "FredHasselman/casnet",
        "d462ebe17e1af06dfa6609f17356161ee266b1c9",
        oomens,
        "605385409dc2d67c",
    ),
    Study("digits/towse2016", *CASTILLO, towse, "2f82cfac8c4758a6"),
    Study(
        "presses/appelhoff2018",
        "bids-standard/bids-examples",
        "ca54a02e55548090fced87f38a28bae13a1f692d",
        appelhoff,
        "c76761f12fa7977f",
    ),
    Study(
        "presses/boayue2020",
        "ihrke/2020-ftrsgt-paper",
        "d2e59b402fdf27dcb09e8adc8bec5b10bfcb2db1",
        boayue,
        "066a7d5fc2e9dc92",
    ),
    Study("presses/ellis2019", *ELLIS, ellis_presses, "6288a0d34e9e4a6c"),
    Study("presses/groot2022", *CASTILLO, groot, "3a9e2023cd15635f"),
    Study(
        "presses/guseva2024",
        "m-guseva/RANDECOD_fMRI_study",
        "5ee3263936f46ee8399e1763c7476e1fa48cfe22",
        guseva,
        "0bab386d953a3ce5",
    ),
    Study(
        "presses/waade2022",
        "KennethEnevoldsen/tomsup",
        "67c60e7e945078e65fdc278e677882d35f64c2ee",
        waade,
        "b523b9957b71c9c2",
    ),
)


def lines(rows: Rows) -> Iterator[str]:
    """People become running numbers, so that no worker's id is carried over."""
    numbers: dict[object, int] = {}
    yield "participant,sequence\n"
    for person, sequence in rows:
        yield f"{numbers.setdefault(person, len(numbers) + 1)},{sequence}\n"


def build(study: Study, clones: Path, output: Path) -> str | None:
    """What went wrong, if anything did."""
    folder = clones / study.repository.split("/")[1]
    if not folder.is_dir():
        return f"needs git clone https://github.com/{study.repository} {folder}"
    try:
        content = "".join(lines(study.rows(Clone(folder, study.commit)))).encode()
    except subprocess.CalledProcessError:
        return f"{folder} lacks files of commit {study.commit}. Clone it again, in full"
    except ModuleNotFoundError:
        return "needs pip install mat-io rdata"
    path = output / f"{study.name}.csv"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    if not hashlib.sha256(content).hexdigest().startswith(study.checksum):
        return "was written, but differs from the file behind the published figures"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("clones", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    problems = {study.name: build(study, arguments.clones, arguments.output) for study in STUDIES}
    for name, problem in problems.items():
        print(f"{name}: {problem or 'matches its checksum'}")
    sys.exit(any(problems.values()))


if __name__ == "__main__":
    main()
