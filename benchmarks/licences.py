"""What it costs to leave out the studies that have no licence, or are under the GPL.

    python benchmarks/licences.py recordings/ run/

`run/` is what the `oracle lab train` command in docs/credits.md wrote, with --keep-folds.
"""

import argparse
from pathlib import Path
from statistics import fmean

from classifier import LENGTHS, report
from classifier_folds import FOLDS, SEED, fold_models, recorded

from oracle_host.lab.training import grading
from oracle_host.lab.training.people import split
from oracle_host.machines import fitting, scoring
from oracle_host.machines.regression import BLANK
from oracle_host.sequences import read_sequences

UNLICENSED_PRESSES = "ellis2019"


def classifiers(recordings: Path, run: Path) -> None:
    """On the same unseen people as the model card, those of the omitted studies included."""
    for kind, studies in recorded(recordings).items():
        grades = []
        for fold, model in enumerate(fold_models(kind, run)):
            unseen = split(studies, fold, FOLDS, SEED)[1]
            known = [study for study in unseen if study.alphabet.name in model.calibrations]
            scored = grading.score_people(model.scores, known, LENGTHS, SEED + fold)
            grades += grading.grade(scored, model.calibrations)
        report(kind, grades)


def crowd_table(recordings: Path) -> None:
    """Each study is played by a table that never saw it, as in docs/machines.md."""
    every = sorted((recordings / "presses").glob("*.csv"))
    licensed = [study for study in every if study.stem != UNLICENSED_PRESSES]
    with_it = dict(zip(every, fitting.fit_without_each(every, BLANK), strict=True))
    without = with_it | dict(zip(licensed, fitting.fit_without_each(licensed, BLANK), strict=True))
    for title, tables in ("with", with_it), ("without", without):
        accuracies = [
            fmean(
                scoring.score("veteran", row.symbols[:100], table).accuracy
                for row in read_sequences(study)
            )
            for study, table in tables.items()
        ]
        print(f"veteran {title} {UNLICENSED_PRESSES}: {fmean(accuracies):.2%} of presses guessed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("recordings", type=Path)
    parser.add_argument("run", type=Path)
    arguments = parser.parse_args()
    crowd_table(arguments.recordings)
    classifiers(arguments.recordings, arguments.run)


if __name__ == "__main__":
    main()
