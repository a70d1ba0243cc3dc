"""Measures the figures that the wall label quotes, and prints them as TOML.

python benchmarks/label_figures.py recordings/presses > host/oracle_host/artwork/measured.toml
"""

import argparse
from pathlib import Path
from statistics import fmean

from oracle.machines import NAMES
from oracle_host.machines import fitting, scoring
from oracle_host.machines.regression import BLANK
from oracle_host.sequences import PRESSES, read_sequences

LENGTHS = (20, 30, 50, 75, 100, 150, 200)
HEADER = """\
# Written by benchmarks/label_figures.py. Each figure is a percentage, for the game length above it:
# the mean over six studies of the mean over a study's rows, each cut to that length.
# The veteran is fitted without the study that it is scored on."""


def switching_after_three_alike(games: list[bytes]) -> float:
    """A game with no such run is left out."""
    chances = (
        [game[n] != game[n - 1] for n in range(3, len(game)) if len(set(game[n - 3 : n])) == 1]
        for game in games
    )
    return fmean(fmean(switched) for switched in chances if switched)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the wall label's figures.")
    parser.add_argument("folder", type=Path, help="a CSV file of presses for each study")
    files = sorted(parser.parse_args().folder.glob("*.csv"))
    if len(files) < 2:
        parser.error("leaving a study out needs a folder with at least two CSV files")
    crowds = list(fitting.fit_without_each(files, BLANK))
    studies = [[row.symbols for row in read_sequences(file, PRESSES).rows] for file in files]
    print(HEADER)
    print(f"lengths = {list(LENGTHS)}")
    rates = (
        fmean(switching_after_three_alike([row[:n] for row in rows]) for rows in studies)
        for n in LENGTHS
    )
    print(f"switched_after_three_alike = {[round(100 * rate, 1) for rate in rates]}\n\n[guessed]")
    for name in NAMES:
        shares = (
            fmean(
                fmean(scoring.score(name, row[:n], crowd).accuracy for row in rows)
                for rows, crowd in zip(studies, crowds, strict=True)
            )
            for n in LENGTHS
        )
        print(f"{name} = {[round(100 * share, 1) for share in shares]}", flush=True)


if __name__ == "__main__":
    main()
