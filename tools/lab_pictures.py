"""Remakes the lab's pictures in docs/images, from made-up sequences."""

import subprocess
import sys
from pathlib import Path

from tests.lab.made_up import A_PERSON, generated

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def main() -> None:
    noise = generated(1, 800)[0]
    for name, command, digits in (
        ("lab-explain", ["explain"], A_PERSON),
        ("lab-explain-published", ["explain", "--model", "published"], "83005927714961148825"),
        ("lab-scan", ["scan"], noise[:400] + A_PERSON + noise[400:]),
    ):
        oracle = [sys.executable, "-m", "oracle_host", "lab", *command, "-"]
        subprocess.run([*oracle, "-o", IMAGES / f"{name}.png"], input=digits, text=True, check=True)


if __name__ == "__main__":
    main()
