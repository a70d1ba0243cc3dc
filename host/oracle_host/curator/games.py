"""A game as the archive holds it. docs/data-dictionary.md explains each field."""

from typing import NamedTuple


class Game(NamedTuple):
    table_id: str
    number: int
    started: int | None
    seconds: float | None
    ending: str
    machine: str
    crowd: int
    presses: str
    guesses: str
    player_points: int
    machine_points: int
    repeat: int = 0  # how many earlier games of its table had this number
    verdict: str | None = None  # "human" or "coin"; None under 20 presses
    one_in: int | None = None  # at most one coin in so many plays like this
    tell_after: str | None = None  # empty for a favourite side; None without a tell
    tell_then: str | None = None
    tell_times: int | None = None
    tell_of: int | None = None
    deciders: str | None = None  # a key of archive.analysis.DECIDERS for each press
