"""The numbers that the printed pieces quote, for a machine and a game's length."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from oracle.result import beyond_luck


def per_cent_guessed(machine: str, presses: int) -> int:
    return _at(_measured()["guessed"][machine], presses)


def per_cent_switched_after_three_alike(presses: int) -> int:
    return _at(_measured()["switched_after_three_alike"], presses)


def lucky_scores(presses: int) -> tuple[int, int]:
    """The lowest and the highest score that the table's verdict puts down to luck."""
    lucky = [score for score in range(presses + 1) if not beyond_luck(2 * score - presses, presses)]
    return lucky[0], lucky[-1]


def _at(figures: list[float], presses: int) -> int:
    """On the straight line between the two nearest lengths that were measured."""
    lengths = _measured()["lengths"]
    above = next(n for n in range(1, len(lengths)) if lengths[n] >= presses)
    part: float = (presses - lengths[above - 1]) / (lengths[above] - lengths[above - 1])
    return int(figures[above - 1] * (1 - part) + figures[above] * part + 0.5)


@cache
def _measured() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("measured.toml").read_text(encoding="utf-8"))
