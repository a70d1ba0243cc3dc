"""Two alphabets: letters five LEDs high, and digits seven high."""

from __future__ import annotations

from oracle.display.layout import WIDTH


class Font:
    """All the shapes are in one string of bytes, which takes a third of the heap of a dict."""

    def __init__(self, *sheets: tuple[str, ...]) -> None:
        self.height = len(sheets[0]) - 1
        self.letters = ""
        self._shapes = b""
        self._ends = b"\0"
        for sheet in sheets:
            for glyph in zip(*[line.split() for line in sheet]):
                self.letters += glyph[0]
                for column in zip(*glyph[1:]):
                    bits = sum([1 << y for y, cell in enumerate(column) if cell == "#"])
                    self._shapes += bytes((bits,))
                self._ends += bytes((len(self._shapes),))

    def shape(self, text: str, room: int = WIDTH) -> bytes:
        """Spaces narrow if the room is short. Raises ValueError for a letter that it lacks."""
        for space in (b"\0", b""):
            parts = []
            for letter in text:
                if letter == " ":
                    parts.append(space)
                else:
                    at = self.letters.index(letter)
                    parts.append(self._shapes[self._ends[at] : self._ends[at + 1]])
            shape = b"\0".join(parts)
            if len(shape) <= room:
                break
        return shape


SMALL = Font(
    (
        "0   1   2   3   4   5   6   7   8   9   +   -   /   %   ?   ! . : ' , >    ",
        "### .#. ### ### #.# ### ### ### ### ### ... ... ..# #.# ##. # . . # . ..#..",
        "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#. ... ..# ..# ..# # . # # . ...#.",
        "#.# .#. ### ### ### ### ### ..# ### ### ### ### .#. .#. .#. # . . . . #####",
        "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .#. ... #.. #.. ... . . # . # ...#.",
        "### ### ### ### ..# ### ### ..# ### ### ... ... #.. #.# .#. # # . . # ..#..",
    ),
    (
        "A   B   C   D   E   F   G    H   I J   K   L   M    ",
        ".#. ##. .## ##. ### ### .##. #.# # ..# #.# #.. #...#",
        "#.# #.# #.. #.# #.. #.. #... #.# # ..# #.# #.. ##.##",
        "### ##. #.. #.# ##. ##. #.## ### # ..# ##. #.. #.#.#",
        "#.# #.# #.. #.# #.. #.. #..# #.# # #.# #.# #.. #...#",
        "#.# ##. .## ##. ### #.. .##. #.# # .#. #.# ### #...#",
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
        "0    1   2    3    4    5    6    7    8    9   ",
        ".##. .#. .##. .##. #..# #### .##. #### .##. .##.",
        "#..# ##. #..# #..# #..# #... #... ...# #..# #..#",
        "#..# .#. ...# ...# #..# ###. ###. ...# #..# #..#",
        "#..# .#. ..#. .##. #### ...# #..# ..#. .##. .###",
        "#..# .#. .#.. ...# ...# ...# #..# ..#. #..# ...#",
        "#..# .#. #... #..# ...# #..# #..# .#.. #..# ...#",
        ".##. ### #### .##. ...# .##. .##. .#.. .##. .##.",
    ),
)


def fitted(text: str, most_lines: int) -> list[str]:
    """Lines that are too wide break at spaces, while there are lines to spare."""
    lines: list[str] = []
    spare = most_lines - 1 - text.count("\n")
    for line in text.split("\n"):
        while spare > 0 and " " in line and len(SMALL.shape(line)) > WIDTH:
            at = line.rindex(" ")
            while " " in line[:at] and len(SMALL.shape(line[:at])) > WIDTH:
                at = line.rindex(" ", 0, at)
            lines.append(line[:at])
            line, spare = line[at + 1 :], spare - 1
        lines.append(line)
    return lines


def grouped(points: int) -> str:
    """Digits in threes, such as 412 907. Where a line is too narrow, thousands or millions."""
    for unit in ("", "K", "M"):
        digits, text = str(points), unit
        while len(digits) > 3:
            digits, text = digits[:-3], " " + digits[-3:] + text
        if len(SMALL.shape(digits + text)) <= WIDTH:
            break
        points //= 1000
    return digits + text
