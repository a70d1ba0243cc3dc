"""How often a fair coin gets a tell, and how often a recorded person does.

python -m benchmarks.tell recordings/presses
"""

import argparse
import csv
from pathlib import Path
from random import Random

from oracle_host.machines.tells import tell_of

COINS = 20_000
LENGTHS = (20, 50, 100, 200)


def share_told(sequences: list[str] | list[bytes], length: int) -> float:
    games = [sequence[:length] for sequence in sequences if len(sequence) >= length]
    return sum(tell_of(game) is not None for game in games) / len(games)


def first_sequence_of_each_person(folder: Path) -> list[str]:
    first: dict[tuple[str, str], str] = {}
    for path in sorted(folder.glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                first.setdefault((path.name, row["participant"]), row["sequence"])
    return list(first.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path)
    people = first_sequence_of_each_person(parser.parse_args().recordings)
    chance = Random(1)
    coins = [chance.randbytes(LENGTHS[-1]) for _ in range(COINS)]
    for length in LENGTHS:
        count = sum(len(person) >= length for person in people)
        print(
            f"{length} presses: {share_told(coins, length):.1%} of coins, "
            f"{share_told(people, length):.1%} of {count} people"
        )
    most, length = max((share_told(coins, n), n) for n in range(LENGTHS[0], LENGTHS[-1] + 1))
    print(f"at most {most:.1%} of coins, at {length} presses")


if __name__ == "__main__":
    main()
