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


_ALPHABETS = {
    alphabet.height: {alphabet.shape(letter): letter for letter in alphabet.letters}
    for alphabet in (font.SMALL, font.LARGE)
}


def _spell(rows):
    """The letters across these rows, and the colour of each. Other shapes are passed over."""
    shape = bytes(
        sum(1 << y for y, cell in enumerate(column) if cell != ".")
        for column in zip(*rows, strict=True)
    )
    text, colours, end = "", "", 0
    for piece in filter(None, shape.split(b"\0")):
        x = shape.index(piece, end)
        gap, end = " " * (bool(text) and x - end > 1), x + len(piece)
        if letter := _ALPHABETS[len(rows)].get(piece):
            text += gap + letter
            colours += gap + "".join(row[x:end] for row in rows).replace(".", "")[0]
    return text, colours


def lettering(picture):
    """Each line of text from the top down, with its letters' colours."""
    rows = hues(picture)
    dark = [not row.strip(".") for row in [".", *rows, "."]]
    found = (
        _spell(rows[top : top + height])
        for top in range(len(rows))
        for height in _ALPHABETS
        if top + height <= len(rows)
        and dark[top]
        and dark[top + height + 1]
        and not any(dark[top + 1 : top + height + 1])
    )
    return [line for line in found if line[0]]


def words(picture):
    return " / ".join(text for text, _ in lettering(picture))


def line(picture, top):
    return _spell(hues(picture)[top : top + 5])[0]


def scores(picture):
    """The large blue number and the large amber one."""
    text, colours = _spell(hues(picture)[:7])
    pairs = [*zip(text, colours, strict=True)]
    return tuple("".join(digit for digit, colour in pairs if colour == side) for side in "ba")


def marker(picture):
    """The press and the guess on the bottom panel, as letters or None."""
    top = hues(picture)[0]

    def side(columns, colour):
        lit = [side for side, x in zip("LR", columns, strict=True) if top[x] == colour]
        return lit[0] if len(lit) == 1 else None

    return side((0, 31), "b"), side((2, 29), "a")
