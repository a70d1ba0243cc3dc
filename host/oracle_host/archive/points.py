"""A score, or a change to one."""

from collections.abc import Iterable
from dataclasses import dataclass

from oracle.store.records import MOST_MOVES


@dataclass(frozen=True)
class Points:
    player: int = 0
    machine: int = 0

    def __add__(self, other: "Points") -> "Points":
        return Points(self.player + other.player, self.machine + other.machine)

    def __sub__(self, other: "Points") -> "Points":
        return Points(self.player - other.player, self.machine - other.machine)

    def __bool__(self) -> bool:
        return bool(self.player or self.machine)

    def __str__(self) -> str:
        return f"Player {self.player:,}, Machine {self.machine:,}"

    @property
    def total(self) -> int:
        return self.player + self.machine

    def could_come_from(self, games: int) -> bool:
        """Whether so many games can have scored these points."""
        return min(self.player, self.machine) >= 0 and games <= self.total <= games * MOST_MOVES


def add_up(amounts: Iterable[Points]) -> Points:
    return sum(amounts, Points())
