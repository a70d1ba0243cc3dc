"""Reads the panels as a visitor would: words, numbers, and what colour they are."""

from oracle.display import font

WIDTH = 32


def hue(rgb):
    """`.` dark, `a` amber, `b` blue, `w` white or grey, and `R`, `G` or `B` for a pure colour."""
    red, green, blue = rgb
    if not any(rgb):
        return "."
    if red == green == blue:
        return "w"
    if sum(map(bool, rgb)) == 1:
        return "RGB"[[*map(bool, rgb)].index(True)]
    return "a" if red > blue else "b"


def grid(picture):
    """Rows of (red, green, blue)."""
    leds = [tuple(picture[at : at + 3]) for at in range(0, len(picture), 3)]
    return [leds[at : at + WIDTH] for at in range(0, len(leds), WIDTH)]


def hues(picture):
    return ["".join(map(hue, row)) for row in grid(picture)]


def _patterns(alphabet, height):
    def rows(letter):
        spots, columns = alphabet.shape(letter), range(alphabet.width(letter))
        return tuple("".join(".#"[y * WIDTH + x in spots] for x in columns) for y in range(height))

    return {rows(letter): letter for letter in alphabet.letters.strip()}


_ALPHABETS = {5: _patterns(font.SMALL, 5), 7: _patterns(font.LARGE, 7)}


def _spell(rows):
    """The letters across these rows and the colour of each, or None if they are not letters."""
    marks = ["".join(".#"[cell != "."] for cell in row) for row in rows]
    lit = "".join(" #"["#" in column] for column in zip(*marks, strict=True))
    text = colours = ""
    x = end = 0
    for piece in lit.split():
        x = lit.index(piece, end)
        gap, end = " " * (bool(text) and x - end > 1), x + len(piece)
        letter = _ALPHABETS[len(rows)].get(tuple(row[x:end] for row in marks))
        if letter is None:
            return None
        text += gap + letter
        colours += gap + "".join(row[x:end] for row in rows).replace(".", "")[0]
    return text, colours


def lettering(picture, left=0, right=WIDTH):
    """Each line of text from the top down, with its letters' colours."""
    rows = [row[left:right] for row in hues(picture)]
    dark = [not row.strip(".") for row in [".", *rows, "."]]
    found = (
        _spell(rows[top : top + height])
        for top in range(len(rows))
        for height in _ALPHABETS
        if top + height <= len(rows) and dark[top] and dark[top + height + 1] and not dark[top + 1]
    )
    return [line for line in found if line]


def words(picture):
    return " / ".join(text for text, _ in lettering(picture))


def scoreboard(picture):
    """What it says, leaving out the badge beside large digits."""
    return words(picture) or "".join(text for text, _ in lettering(picture, right=25))


def badge(picture):
    """`+1`, `crown` or nothing."""
    if words(picture):
        return ""
    return "".join(text for text, _ in lettering(picture, left=25)) or "crown"


def marker(picture):
    """The press and the guess on the floor of the notebook's bottom panel, as letters or None."""
    rows = hues(picture)

    def side(y, colour):
        lit = [side for side, x in (("L", 8), ("R", 23)) if rows[y][x] == colour]
        return lit[0] if len(lit) == 1 else None

    return side(6, "b"), side(4, "a")
