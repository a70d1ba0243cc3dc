"""The figures in docs/lab.md: python benchmarks/fingerprints.py recordings/"""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from oracle_host.lab.fingerprint import distances_between, fingerprints, identify_authors
from oracle_host.lab.measures.comparison import cliffs_delta
from oracle_host.sequences import Row, read_sequences

# Rows are cut to about the length of a study's shortest, so that length gives no author away.
STUDIES = {
    "digits/towse2016": 100,
    "digits/ellis2019": 100,
    "presses/groot2022": 60,
    "presses/waade2022": 60,
}


def same_author_auc(rows: list[Row], alphabet_size: int, cosine: bool) -> float:
    """How often two rows by one person are nearer than two rows by different people."""
    prints = fingerprints([row.symbols for row in rows], alphabet_size)
    first, second = np.triu_indices(len(rows), k=1)
    distances = distances_between(prints, prints, cosine)[first, second]
    authors = np.array([row.participant for row in rows])
    same = authors[first] == authors[second]
    return (1 + cliffs_delta(distances[~same], distances[same])) / 2


def ranked_within(rows: list[Row], distance: str, top: int) -> float:
    """Each person's last row is questioned, and all the other rows are known."""
    counts = Counter(row.participant for row in rows)
    questioned = list(
        {row.participant: row for row in rows if counts[row.participant] > 1}.values()
    )
    known = [row for row in rows if row not in questioned]
    rankings = [row.ranking for row in identify_authors(questioned, known, top, distance).rows]
    hits = [
        row.participant in [candidate.participant for candidate in ranking]
        for row, ranking in zip(questioned, rankings, strict=True)
    ]
    return sum(hits) / len(hits)


def main(recordings: Path) -> None:
    print("study, people, rows, length, distance, AUC, ranked first, in the top five")
    for study, length in STUDIES.items():
        sequences = read_sequences(recordings / f"{study}.csv")
        rows = [replace(row, symbols=row.symbols[:length]) for row in sequences.rows]
        size, people = sequences.alphabet.size, len({row.participant for row in rows})
        for distance in ("cosine", "euclidean"):
            cosine = distance == "cosine"
            first, five = (ranked_within(rows, distance, top) for top in (1, 5))
            print(
                f"{study}, {people}, {len(rows)}, {length}, {distance}, "
                f"{same_author_auc(rows, size, cosine):.3f}, {first:.0%}, {five:.0%}"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, help="holds presses/ and digits/")
    main(parser.parse_args().recordings)
