"""The figures in docs/measures.md: python benchmarks/measures.py [recordings/]"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from oracle_host.lab.measures.biases import find_biases
from oracle_host.lab.measures.catalogue import MEASURES
from oracle_host.lab.measures.percentiles import percentiles
from oracle_host.lab.measures.results import measure_rows
from oracle_host.sequences import Row, parse_alphabet, read_sequences

RANDOM = np.random.default_rng(0)
ALPHABETS = {"presses": 2, "0-9": 10}
FILES = {
    "10,000 of 100": [100] * 10_000,
    "10,000 of 1 to 200": RANDOM.integers(1, 201, 10_000).tolist(),
    "1,000 of 1 to 1,000, all different": list(range(1, 1001)),
    "one of 10,000": [10_000],
}


def random_rows(lengths: list[int], size: int) -> list[Row]:
    return [Row(1, None, RANDOM.integers(size, size=n, dtype=np.uint8).tobytes()) for n in lengths]


def speed(folder: Path) -> None:
    print("Seconds for the whole command with --json: elapsed (processor)")
    path = folder / "sequences.txt"
    for label, lengths in FILES.items():
        for alphabet, size in ALPHABETS.items():
            lines = ("".join(map(str, row.symbols)) for row in random_rows(lengths, size))
            path.write_text("\n".join(lines), encoding="ascii")
            command = ["lab", "measure", str(path), "--alphabet", alphabet, "--json"]
            start, before = time.perf_counter(), sum(os.times()[2:4])
            subprocess.run(
                [sys.executable, "-m", "oracle_host", *command],
                stdout=subprocess.DEVNULL,
                check=True,
            )
            elapsed, used = time.perf_counter() - start, sum(os.times()[2:4]) - before
            print(f"  {label}, {alphabet}: {elapsed:.1f} ({used:.1f})")


def false_alarms() -> None:
    print("Random sequences of 100 that are given a bias: alone, and in tens")
    for alphabet, size in ALPHABETS.items():
        results = measure_rows(random_rows([100] * 10_000, size), size)
        for together in (1, 10):
            people = np.arange(10_000).reshape(-1, together).tolist()
            share = np.mean([bool(find_biases(results, rows)) for rows in people])
            print(f"  {alphabet}, {together}: {share:.1%}")


def interpolation() -> None:
    print("Interpolated less exact percentiles, lengths 201 to 1,000: mean and largest gap")
    lengths = np.arange(207, 1000, 61)
    places = {int(n): np.arange(100) + 100 * at for at, n in enumerate(lengths)}
    for alphabet, size in ALPHABETS.items():
        symbols = RANDOM.integers(size, size=(100, 1000), dtype=np.uint8)
        for measure in (m for m in MEASURES if m.name in ("phi_4", "compression")):
            values = measure.take(symbols, size, lengths).T.ravel()
            exact = percentiles(replace(measure, slow=False), values, places, size)
            gaps = np.abs(percentiles(measure, values, places, size) - exact)
            print(f"  {alphabet}, {measure.name}: {gaps.mean():.1f}, {gaps.max():.1f}")


def recorded_biases(recordings: Path) -> None:
    print("Share of recorded people with each bias, in the first 100 symbols of their first row")
    for path in sorted(recordings.glob("*/*.csv")):
        sequences = read_sequences(path, parse_alphabet("1-9") if "oomens" in path.name else None)
        firsts = {row.participant: row for row in reversed(sequences.rows)}
        rows = [replace(row, symbols=row.symbols[:100]) for row in firsts.values()]
        results = measure_rows(rows, sequences.alphabet.size)
        found = [find_biases(results, [at]) or [] for at in range(len(rows))]
        counts = Counter(bias.key for biases in found for bias in biases)
        counts["any"] = sum(map(bool, found))
        shares = ", ".join(f"{key} {n / len(rows):.0%}" for key, n in counts.most_common())
        print(f"  {path.parent.name}/{path.stem}, {len(rows)} people: {shares}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, nargs="?", help="holds presses/ and digits/")
    recordings = parser.parse_args().recordings
    with tempfile.TemporaryDirectory() as scratch:
        speed(Path(scratch))
    false_alarms()
    interpolation()
    if recordings:
        recorded_biases(recordings)
