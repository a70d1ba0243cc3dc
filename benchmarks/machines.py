"""Prints the tables in docs/machines.md: python benchmarks/machines.py recordings/presses"""

import argparse
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

from oracle.machines import NAMES
from oracle_host.machines import fitting, scoring, umpire
from oracle_host.machines.opponents import CONTESTANTS
from oracle_host.machines.regression import BLANK
from oracle_host.sequences import PRESSES, read_sequences

FIRST = 100
DUEL_GAMES = 4000


def print_row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*columns: str) -> None:
    print_row(columns)
    print("|---|" + "--:|" * (len(columns) - 1))


def cell(accuracy: float, share_won: float) -> str:
    return f"{100 * accuracy:.2f} ({100 * share_won:.0f})"


def on_people(studies: list[Path]) -> None:
    print("Per cent of presses guessed (and of games won). The veteran has not seen the study.\n")
    print_header("study", "rows", *NAMES)
    results = []
    for study, crowd in zip(studies, fitting.fit_without_each(studies, BLANK), strict=True):
        games = [row.symbols[:FIRST] for row in read_sequences(study, PRESSES).rows]
        results.append(
            [scoring.means([scoring.score(name, game, crowd) for game in games]) for name in NAMES]
        )
        print_row([study.stem, len(games), *(cell(*result) for result in results[-1])])
    by_machine = zip(*results, strict=True)
    print_row(["mean", "", *(cell(*map(fmean, zip(*each, strict=True))) for each in by_machine)])


def against_each_other() -> None:
    print(f"\nPer cent of plays that the row takes from the column, in {DUEL_GAMES:,} games.\n")
    print_header("", *CONTESTANTS[1:])
    for at, name in enumerate(NAMES):
        duels = (umpire.duel(name, rival, DUEL_GAMES, FIRST) for rival in CONTESTANTS[at + 1 :])
        print_row([name, *[""] * at, *(f"{100 * duel.share:.1f}" for duel in duels)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a CSV file of presses for each study")
    studies = sorted(parser.parse_args().folder.glob("*.csv"))
    if len(studies) < 2:
        parser.error("leaving a study out needs a folder with at least two CSV files")
    on_people(studies)
    against_each_other()


if __name__ == "__main__":
    main()
