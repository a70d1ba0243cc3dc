"""The peek hood, to be printed in one piece. Every wall is swept by a ball, so no edge is sharp."""

from manifold3d import Manifold  # type: ignore[import-not-found]

from hardware.source.solids import XYZ, rod, union
from oracle_host.exhibit.geometry import TABLE, Point

RADIUS, HEIGHT = 6.0, 34.0
INSERT_HOLE, INSERT_DEPTH = 5.6, 12.0  # for an M4 heat-set insert
_LAMP_HOLE, _FLOOR = 5.1, 2.0
_EAVES = 7.0  # how far the roof reaches past the lamps, towards the friend
_WALLS = TABLE.peek_hood.grown(-RADIUS)  # their centre lines
BOLTS = (Point(_WALLS.left, _WALLS.bottom), Point(_WALLS.right, _WALLS.bottom), _WALLS.centre)


def solid() -> Manifold:
    """Placed as on the top, where y runs towards the visitor, but with y negated."""
    near, far, high = _WALLS.bottom, _WALLS.top, HEIGHT - RADIUS
    eaves = TABLE.peek_lamps[0].y - _EAVES + RADIUS
    sides = (_WALLS.left, _WALLS.right)
    profile = ((near, 0.0), (near, high), (eaves, high), (far, 4.0), (far, 0.0))
    body = union(
        [
            _swept([(x, near, z) for x in sides for z in (0, high)]),
            _swept([(x, y, high) for x in sides for y in (near, eaves)]),
            *(_swept([(x, y, z) for y, z in profile]) for x in (*sides, _WALLS.centre.x)),
            # A floor holds the lamps, and keeps their light out of the clear face.
            _swept([(x, y, 0) for x in sides for y in (near, far)], _FLOOR),
        ]
    )
    holes = [rod((x, -y, 0), "z", _FLOOR + 1, _LAMP_HOLE) for x, y in TABLE.peek_lamps]
    holes += [rod((x, -y, 0), "z", INSERT_DEPTH, INSERT_HOLE) for x, y in BOLTS]
    return body.trim_by_plane((0, 0, 1), 0) - union(holes)


def _swept(points: list[XYZ], radius: float = RADIUS) -> Manifold:
    ball = Manifold.sphere(radius, 24)
    return Manifold.batch_hull([ball.translate((x, -y, z)) for x, y, z in points])
