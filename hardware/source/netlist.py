"""Parts and nets."""

from typing import NamedTuple


class DesignError(Exception):
    """The design contradicts itself, or its parameters cannot be built."""


class Part(NamedTuple):
    item: str  # its key in catalogue.toml
    value: str
    nets: dict[str, str]  # by pin


Circuit = dict[str, Part]  # by reference, such as R1
