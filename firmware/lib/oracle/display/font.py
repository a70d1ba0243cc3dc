"""Two alphabets: letters five LEDs high, and digits seven high for the scores."""

from __future__ import annotations

from oracle.display import MORE
from oracle.display.layout import WIDTH, shape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.canvas import Canvas
    from oracle.display.layout import Region


class Font:
    """All the shapes are in one string of bytes, which takes a third of the heap of a dict."""

    def __init__(self, *sheets: tuple[str, ...]) -> None:
        self.letters = " "
        self._widths = b"\1"
        self._shapes = b""
        self._ends = [0, 0]
        for sheet in sheets:
            for glyph in zip(*[line.split() for line in sheet]):
                self.letters += glyph[0]
                self._widths += bytes((len(glyph[1]),))
                self._shapes += bytes(shape(*glyph[1:]))
                self._ends.append(len(self._shapes))

    def width(self, text: str) -> int:
        """In LEDs. Raises ValueError for a letter that the font lacks."""
        total = -1
        for letter in text:
            total += self._widths[self.letters.index(letter)] + 1
        return total

    def shape(self, letter: str) -> bytes:
        at = self.letters.index(letter)
        return self._shapes[self._ends[at] : self._ends[at + 1]]

    def write(self, canvas: Canvas, region: Region, text: str, colour: int) -> Scene:
        """Centres the text in a dark region. Letters that would not fit are left out."""
        x = max(0, (region.width - self.width(text)) // 2)
        for letter in text:
            width = self.width(letter)
            if x + width > region.width:
                return
            canvas.paint(self.shape(letter), region.origin + x, colour)
            x += width + 1
            yield MORE


SMALL = Font(
    (
        "0   1   2   3   4   5   6   7   8   9   +   -   /   %   ?   ! . : ' >    ",
        "### .#. ### ### #.# ### ### ### ### ### ... ... ..# #.# ##. # . . # ..#..",
        "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#. ... ..# ..# ..# # . # # ...#.",
        "#.# .#. ### ### ### ### ### ..# ### ### ### ### .#. .#. .#. # . . . #####",
        "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .#. ... #.. #.. ... . . # . ...#.",
        "### ### ### ### ..# ### ### ..# ### ### ... ... #.. #.# .#. # # . . ..#..",
    ),
    (
        "A   B   C   D   E   F   G    H   I   J   K   L   M    ",
        ".#. ##. .## ##. ### ### .##. #.# ### ..# #.# #.. #...#",
        "#.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.##",
        "### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.#",
        "#.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...#",
        "#.# ##. .## ##. ### #.. .##. #.# ### .#. #.# ### #...#",
    ),
    (
        "N    O   P   Q    R   S   T   U   V   W     X   Y   Z  ",
        "#..# .#. ##. .##. ##. .## ### #.# #.# #...# #.# #.# ###",
        "##.# #.# #.# #..# #.# #.. .#. #.# #.# #...# #.# #.# ..#",
        "#.## #.# ##. #..# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.",
        "#..# #.# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #..",
        "#..# .#. #.. .#.# #.# ##. .#. ### .#. #...# #.# .#. ###",
    ),
)
LARGE = Font(
    (
        "0      1    2      3      4      5      6      7      8      9      %      ",
        ".####. .##. .####. .####. ...### ###### .####. ###### .####. .####. ##....#",
        "##..## ###. ##..## ##..## ..#### ##.... ##.... ....## ##..## ##..## ##...#.",
        "##..## .##. ....## ....## .##.## #####. #####. ...##. ##..## ##..## ....#..",
        "##..## .##. ..###. ..###. ##..## ....## ##..## ..##.. .####. ##..## ...#...",
        "##..## .##. .##... ....## ###### ....## ##..## ..##.. ##..## .##### ..#....",
        "##..## .##. ##.... ##..## ....## ##..## ##..## ..##.. ##..## ....## .#...##",
        ".####. #### ###### .####. ....## .####. .####. ..##.. .####. .####. #....##",
    ),
)


def grouped(points: int) -> str:
    """Digits in threes, such as 412 907. Where a panel is too narrow, thousands or millions."""
    for unit in ("", "K", "M"):
        digits, text = str(points), unit
        while len(digits) > 3:
            digits, text = digits[:-3], " " + digits[-3:] + text
        if SMALL.width(digits + text) <= WIDTH:
            break
        points //= 1000
    return digits + text
