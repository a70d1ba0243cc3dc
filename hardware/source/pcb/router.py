"""A maze router for the board's light tracks, on two layers. Lengths are in millimetres."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import groupby, pairwise
from math import dist, hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hardware.source.netlist import DesignError

XY = tuple[float, float]
Cell = tuple[int, int, int]  # layer, column, row
State = tuple[Cell, int]  # with its heading, or -1 before it has one
Grid = NDArray[np.float64]
FRONT, BACK = 0, 1
BOTH = (FRONT, BACK)
VIA_DIAMETER, VIA_DRILL = 0.9, 0.4
_GRID = 0.5
_CLEARANCE = 0.28  # more than the rule, because a track is tested only at the grid's points
_EDGE = 1.5
_HEADINGS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
# In grid steps. The back costs more, to keep its ground plane whole.
_LAYER_COST, _TURN_COST, _VIA_COST = (1.0, 1.7), 2.0, 24.0


class Copper(NamedTuple):
    """A line with round ends. A via, a round pad or a hole has no length."""

    net: str
    layers: tuple[int, ...]
    start: XY
    end: XY
    width: float

    def distance(self, x: Grid | float, y: Grid | float) -> Grid:
        """From its edge to a point, or to each point of two arrays."""
        (left, top), (dx, dy) = self.start, np.subtract(self.end, self.start)
        along = np.clip(((x - left) * dx + (y - top) * dy) / (dx * dx + dy * dy or 1), 0, 1)
        return np.asarray(np.hypot(x - left - along * dx, y - top - along * dy) - self.width / 2)

    def covers(self, at: XY) -> bool:
        return bool(self.distance(*at) < 0)


class Router:
    def __init__(self, size: float, fixed: list[Copper]) -> None:
        self._cells = round(size / _GRID) + 1
        self._x, self._y = np.indices((self._cells, self._cells)) * _GRID
        self._margin = np.minimum.reduce([self._x, self._y, size - self._x, size - self._y])
        self._room: dict[str, Grid] = {}  # by net: each cell's distance from its copper
        for copper in fixed:
            self._lay(copper)

    def join(self, net: str, groups: list[list[XY]], width: float) -> Iterator[Copper]:
        """Joins groups of pads, nearest first. The pads within a group are joined already."""
        others = np.minimum.reduce([room for name, room in self._room.items() if name != net])
        inside = self._margin > _EDGE
        free = (inside & (others > width / 2 + _CLEARANCE)).tolist()
        anything = np.minimum(others, self._room[net]).min(axis=0)
        via_fits = (inside & (anything > VIA_DIAMETER / 2 + _CLEARANCE)).tolist()
        joined, *waiting = groups
        tree = {cell for pad in joined for cell in _cells_at(pad)}
        while waiting:
            _, pad, group = min(
                (dist(pad, _point(cell)), pad, group)
                for group in waiting
                for pad in group
                for cell in tree
            )
            waiting.remove(group)
            path = _search(tree, _cells_at(pad)[0], free, via_fits)
            if not path:
                raise DesignError(f"the router finds no way for {net} to {pad}")
            tree |= {*path, *(cell for pad in group for cell in _cells_at(pad))}
            for copper in _tracks(net, path, width):
                self._lay(copper)
                yield copper

    def _lay(self, copper: Copper) -> None:
        away = copper.distance(self._x, self._y)
        room = self._room.setdefault(copper.net, np.full((2, *away.shape), np.inf))
        for layer in copper.layers:
            room[layer] = np.minimum(room[layer], away)


def _search(
    tree: set[Cell], goal: Cell, free: list[list[list[bool]]], via_fits: list[list[bool]]
) -> list[Cell]:
    """A* from any cell of the tree. A track turns by 45 degrees at most."""
    queue: list[tuple[float, float, State, State | None]] = []
    came_from: dict[State, State | None] = {}

    def consider(cell: Cell, heading: int, cost: float, before: State | None) -> None:
        layer, column, row = cell
        if free[layer][column][row] and (cell, heading) not in came_from:
            estimate = cost + hypot(column - goal[1], row - goal[2])
            heappush(queue, (estimate, cost, (cell, heading), before))

    for cell in tree:
        consider(cell, -1, 0, None)
    while queue:
        _, cost, state, before = heappop(queue)
        if state in came_from:
            continue
        came_from[state] = before
        (layer, column, row), heading = state
        if (column, row) == goal[1:]:
            path = [state]
            while before := came_from[path[-1]]:
                path.append(before)
            return [cell for cell, _ in path]
        for way in range(8) if heading < 0 else ((heading + turn) % 8 for turn in (-1, 0, 1)):
            across, down = _HEADINGS[way]
            step = hypot(across, down) * _LAYER_COST[layer] + _TURN_COST * (way != heading)
            consider((layer, column + across, row + down), way, cost + step, state)
        if via_fits[column][row]:
            consider((1 - layer, column, row), -1, cost + _VIA_COST, state)
    return []


def _tracks(net: str, path: list[Cell], width: float) -> Iterator[Copper]:
    for (layer_change, _, _), run in groupby(
        pairwise(path), key=lambda step: tuple(b - a for a, b in zip(*step, strict=True))
    ):
        steps = list(run)
        start, end = steps[0][0], steps[-1][1]
        if layer_change:
            yield Copper(net, BOTH, _point(start), _point(start), VIA_DIAMETER)
        else:
            yield Copper(net, (start[0],), _point(start), _point(end), width)


def _cells_at(pad: XY) -> list[Cell]:
    return [(layer, round(pad[0] / _GRID), round(pad[1] / _GRID)) for layer in BOTH]


def _point(cell: Cell) -> XY:
    return cell[1] * _GRID, cell[2] * _GRID
