"""A cutting as DXF and as SVG. Red is cut and blue is engraved."""

from io import StringIO

from ezdxf import colors, options, units  # type: ignore[attr-defined]
from ezdxf.filemanagement import new

from hardware.source.shapes import Cutting
from hardware.source.svg import XY, Page

_MARGIN = 5.0
_HAIRLINE = 0.1


def dxf(cutting: Cutting) -> str:
    options.write_fixed_meta_data_for_testing = True  # no dates or random ids
    document = new("R2010", units=units.MM)
    space, extent = document.modelspace(), cutting.extent

    def place(at: XY) -> XY:
        return round(at[0] - extent.left, 3), round(extent.bottom - at[1], 3)  # y runs up in DXF

    for layer, colour, outlines in (
        ("ENGRAVE", colors.BLUE, cutting.marks),
        ("CUT", colors.RED, cutting.outlines),
    ):
        document.layers.add(layer, color=colour)
        for outline in outlines:
            space.add_lwpolyline(map(place, outline), close=True, dxfattribs={"layer": layer})
    for centre, diameter in cutting.holes:
        space.add_circle(place(centre), diameter / 2, dxfattribs={"layer": "CUT"})
    # Left to itself, ezdxf lists these in the order of a set, which changes from run to run.
    for name in sorted(document.entitydb.dxf_types_in_use()):
        document.classes.add_class(name)
    text = StringIO()
    document.write(text)
    return text.getvalue()


def svg(cutting: Cutting) -> str:
    sheet = cutting.extent.grown(_MARGIN)
    page = Page(sheet.width, sheet.height, ground=None)

    def place(at: XY) -> XY:
        return at[0] - sheet.left, at[1] - sheet.top

    for colour, outlines in (("#0000ff", cutting.marks), ("#ff0000", cutting.outlines)):
        for outline in outlines:
            page.polygon(map(place, outline), "none", stroke=colour, stroke_width=_HAIRLINE)
    for centre, diameter in cutting.holes:
        page.circle(place(centre), diameter / 2, "none", stroke="#ff0000", stroke_width=_HAIRLINE)
    return page.svg()
