"""The overlay for the desk's case, at full size."""

from hardware.source.desk_case import FACE, FACE_SCREWS, PANEL
from hardware.source.shapes import corners
from hardware.source.svg import WHITE, Page
from oracle_host.artwork import wording
from oracle_host.artwork.geometry import LED_PITCH
from oracle_host.artwork.overlay import AMBER, BLUE, GROUND, INK, RULE, SOFT_INK

_ROW_NAME = 5.0


def overlay() -> str:
    page = Page(FACE.width, FACE.height, ground=None)
    window = PANEL.grown(1)
    page.frame(corners(FACE), [corners(window)], GROUND)
    for at in FACE_SCREWS:
        page.circle(at, 2.25, WHITE)

    names = [*wording.band_names("notebook", desk=True), "press and guess", "progress"]
    for edge, outwards, anchor in ((window.left, -1, "end"), (window.right, 1, "start")):
        for row, name in enumerate(names):
            top = PANEL.top + row * LED_PITCH
            page.text(name, (edge + 2.5 * outwards, top + LED_PITCH / 2), _ROW_NAME, INK, anchor)
            if row:
                page.line([(edge + 0.5 * outwards, top), (edge + 39 * outwards, top)], RULE, 0.4)
        column = edge - outwards * (1 + LED_PITCH / 2)
        tip = window.top - 1
        page.polygon([(column, tip), (column - 2, tip - 3), (column + 2, tip - 3)], SOFT_INK)
        inner = "start" if outwards < 0 else "end"
        page.text("your last five presses", (column - 4 * outwards, tip - 3), 4.5, SOFT_INK, inner)

    player, machine = wording.SIDES
    page.text(player, (PANEL.centre.x - 80, 15), 14, BLUE, "middle", bold=True)
    page.text(machine, (PANEL.centre.x + 80, 15), 14, AMBER, "middle", bold=True)
    key = PANEL.bottom + 7.5
    for x, colour, meaning in (
        (-100, BLUE, "your press"),
        (-40, SOFT_INK, "what you pressed next"),
        (65, AMBER, "its guess"),
    ):
        page.circle((PANEL.centre.x + x, key), 2, colour)
        page.text(meaning, (PANEL.centre.x + x + 4.5, key), 5.5, INK)
    page.text(wording.INSTRUCTION, (FACE.centre.x, FACE.bottom - 14), 8.5, INK, "middle")
    return page.svg()
