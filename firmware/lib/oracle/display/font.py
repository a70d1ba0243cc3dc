"""Three-by-five letters: the digits, and those that the table's few messages need."""

from __future__ import annotations

from oracle.display.layout import WIDTH

HEIGHT = 5
MOST_LETTERS = 8

_SHEETS = (
    (
        "0   1   2   3   4   5   6   7   8   9   -   .      ",
        "###  #  ### ### # # ### ### ### ### ###            ",
        "# # ##    #   # # # #   #     # # # # #            ",
        "# #  #  ### ### ### ### ###   # ### ### ###        ",
        "# #  #  #     #   #   # # #   # # #   #            ",
        "### ### ### ###   # ### ###   # ### ###      #     ",
    ),
    (
        "A   B   C   E   F   G   H   I   K   L   N   O   R   S   T   U   V  ",
        " #  ##   ## ### ###  ## # # ### # # #   ##   #  ##   ## ### # # # #",
        "# # # # #   #   #   #   # #  #  # # #   # # # # # # #    #  # # # #",
        "### ##  #   ##  ##  # # ###  #  ##  #   # # # # ##   #   #  # # # #",
        "# # # # #   #   #   # # # #  #  # # #   # # # # # #   #  #  # # # #",
        "# # ##   ## ### #    ## # # ### # # ### # #  #  # # ##   #  ###  # ",
    ),
)
_GLYPHS = {
    sheet[0][left]: bytes(
        [
            sum([1 << y for y in range(HEIGHT) if sheet[1 + y][x] == "#"])
            for x in (left, left + 1, left + 2)
        ]
    )
    for sheet in _SHEETS
    for left in range(0, len(sheet[0]), 4)
}
del _SHEETS

# For each way to light a column, its spots.
SPOTS = tuple(
    bytes([y * WIDTH for y in range(HEIGHT) if bits >> y & 1]) for bits in range(1 << HEIGHT)
)


def columns(text: str) -> bytes:
    """The text centred on a panel: a byte a column, with bit 0 at the top."""
    lettering = b"\0".join([_GLYPHS[letter] for letter in text[:MOST_LETTERS]])
    margin = (WIDTH - len(lettering)) // 2
    return bytes(margin) + lettering + bytes(WIDTH - len(lettering) - margin)


def number(points: int) -> str:
    """In thousands once eight digits are too few."""
    return str(points) if points < 100_000_000 else str(points // 1000) + "K"
