"""Compares the measures with the values that RgCalc gave Towse and colleagues (2016).

    python benchmarks/measures_rgcalc.py materials_2025_afewsecondstoberandom/data/towse16

docs/credits.md names the repository to clone.
"""

import argparse
import csv
import re
from pathlib import Path

import numpy as np

from oracle_host.lab.measures.measuring import measure_people
from oracle_host.sequences import read_sequences

PUBLISHED_AS = {
    "redundancy": "r",
    "coupon": "coupon",
    "repetition_gap": "medrg",
    "evans_rng": "rng",
    "turning_points": "tpi",
    "adjacency": "a",
    "adjacency_rgcalc": "a",
    "runs": "runs",
}
PREFIXES = {"Fast": "f_", "Slow": "s"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    published = {
        row["pno"].strip().removesuffix(".00").lower(): row
        for name in ("PLOS_E1.csv", "PLOS_E2.csv")
        for row in csv.DictReader((folder / name).read_text(encoding="utf-8-sig").splitlines())
    }
    cases = [
        (row, published[re.match("0*([0-9]+[ab]?)", row.participant)[1]], prefix)
        for pace, prefix in PREFIXES.items()
        for row in measure_people(
            read_sequences(folder / "Response_Sequences_E1E2" / pace, "1-10")
        ).rows
    ]
    for key, column in PUBLISHED_AS.items():
        pairs = [
            (getattr(row, key), float(theirs[prefix + column])) for row, theirs, prefix in cases
        ]
        apart = np.array([abs(ours - theirs) for ours, theirs in pairs if ours is not None])
        print(
            f"{key}: {np.sum(apart < 0.0051)} of {len(apart)} agree to two decimals; "
            f"apart by {np.median(apart):.3f} at the median and {apart.max():.3f} at most"
        )


if __name__ == "__main__":
    main()
