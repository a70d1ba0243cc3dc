"""The cabinet's sizes, in millimetres.

x runs right from the top's left edge, as the visitor sees it. y runs away from the visitor, from
the front of the cabinet, and z up from the floor.
"""

from math import cos, radians, sin, tan

from hardware.source.parameters import Parameters
from hardware.source.svg import XY
from oracle_host.exhibit.geometry import TABLE, Box

WIDTH = TABLE.top.width
# The least knee space for a wheelchair user, and what is kept clear beyond it on every side.
KNEE_WIDTH, KNEE_DEPTH, KNEE_HEIGHT, KNEE_MARGIN = 760.0, 485.0, 685.0, 25.0

APRON_BOTTOM, APRON_TOP = 719.0, 780.0  # at the front
APRON = 20.0  # thick, as are the bearers
BEARER_DEPTH = 60.0
BEARERS = (158.0, 368.0)  # up the slope from the visitor's edge, to their middles
BLOCK = 30.0  # the square glue blocks in the corners

# The legs and rails of the two end frames are all of one section.
FRAME_THICKNESS, FRAME_WIDTH = 45.0, 70.0
LOWER_RAIL = 120.0  # to its underside
TENON_THICKNESS, TENON_WIDTH, TENON_LENGTH = 15.0, 54.0, 55.0
BOLT = 8.0
FRAME_BOLT_HEIGHT = 749.0
BACK_BOTTOM, BACK_BOLT_HEIGHTS = 430.0, (460.0, 680.0)

# In the back wall. Here a Box is x and z, so its `top` is the lower edge.
HATCH = Box(488, 730, 280, 106)
HATCH_OVERLAP = 12.0
BAY_DEPTH = 38.0  # from the back wall to the bulkhead
BULKHEAD = Box(HATCH.left - APRON, HATCH.top - 8, HATCH.width + 2 * APRON, HATCH.height + 12)
LEAD_SLOT = Box(HATCH.right, 748, 22, 8)

BUTTON_BODY = 65.0  # an allowance below the face, for the switch and its terminals


def on_slope(made: Parameters, along: float, above: float = 0) -> XY:
    """The y and z of a point up the slope from the front, and above the top's underside."""
    tilt = radians(made.tilt)
    return along * cos(tilt) - above * sin(tilt), APRON_TOP + along * sin(tilt) + above * cos(tilt)


def under_top(made: Parameters, y: float) -> float:
    return APRON_TOP + y * tan(radians(made.tilt))


def layers(made: Parameters) -> float:
    return made.materials["face"].thickness + made.materials["top"].thickness


def depth(made: Parameters) -> float:
    return on_slope(made, TABLE.top.height)[0]


def inner_depth(made: Parameters) -> float:
    """To the inside of the back wall. This is also the length of an end frame."""
    return depth(made) - made.materials["back"].thickness


def frame_bolts(made: Parameters) -> tuple[float, ...]:
    """Their y."""
    return 95, inner_depth(made) / 2, inner_depth(made) - 95
