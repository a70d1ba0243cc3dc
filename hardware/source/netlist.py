"""Parts and nets, and the check that a drawing joins exactly what the netlist joins."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

# Two things that are electrically one. A pin is a string such as "U2.14"; anything else that
# conducts, such as a strip of holes or a point on a sheet, is a tuple.
Joint = tuple[Hashable, Hashable]


class DesignError(Exception):
    """The design contradicts itself, or its parameters cannot be built."""


class Part(NamedTuple):
    item: str  # its key in catalogue.toml
    value: str
    nets: dict[str, str]  # by pin


Circuit = dict[str, Part]  # by reference, such as R1


def nets_by_pin(circuit: Circuit) -> dict[str, str]:
    return {f"{ref}.{pin}": net for ref, part in circuit.items() for pin, net in part.nets.items()}


def check(circuit: Circuit, joints: Iterable[Joint], drawing: str) -> None:
    """Raises DesignError for any open or short. A pin with no net must be joined to no other."""
    nets = nets_by_pin(circuit)
    islands: dict[Hashable, set[Hashable]] = {pin: {pin} for pin in nets}
    for one, other in joints:
        island = islands.get(one, {one}) | islands.get(other, {other})
        islands.update(dict.fromkeys(island, island))

    pieces = defaultdict(list)
    for distinct in {frozenset(island) for island in islands.values()}:
        pins = sorted(node for node in distinct if isinstance(node, str))
        names = sorted({nets.get(pin, f"unused {pin}") for pin in pins})
        if len(names) > 1:
            raise DesignError(f"{drawing} shorts {' to '.join(names)}")
        if names:
            pieces[names[0]].append(pins[0])
    for net, ends in sorted(pieces.items()):
        if len(ends) > 1:
            raise DesignError(f"{drawing} leaves {net} open between {' and '.join(sorted(ends))}")
