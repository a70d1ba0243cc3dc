"""Finds the fonts that a theme names, and knows which letters they have."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import typst
from fontTools.ttLib import TTFont, TTLibError

from oracle_host.errors import BadInputError
from oracle_host.exhibit.theme import FONT_FOLDER


@dataclass(frozen=True)
class Typeface:
    """Each letter is taken from the first of the families that has it."""

    families: list[str]
    files: list[Path]
    letters: frozenset[int]

    def lacks(self, text: str) -> str | None:
        """The first letter that cannot be printed. Line breaks and joiners need no shape."""
        visible = (c for c in text if c != "\n" and unicodedata.category(c) != "Cf")
        return next((letter for letter in visible if ord(letter) not in self.letters), None)


def typeface(fonts: tuple[Path | str, ...]) -> Typeface:
    """A path is a font file, and a string is the name of a shipped or an installed family."""
    faces = [face for font in fonts for face in _faces(font)]
    letters: set[int] = set()
    for _, file, index in faces:
        letters.update(_letters(file, index))
    families = list(dict.fromkeys(family for family, _, _ in faces))
    return Typeface(families, [file for _, file, _ in faces], frozenset(letters))


def _faces(font: Path | str) -> list[tuple[str, Path, int]]:
    """Each has its family, its file, and its place in that file."""
    if isinstance(font, Path):
        beside = _catalogue(font.parent, installed=False)
        if found := [face for face in beside if face[1] == font]:
            return found
        raise BadInputError(f"{font} is not a font. Name a .ttf, .otf or .ttc file.")
    for installed in (False, True):
        known = _catalogue(FONT_FOLDER, installed)
        if found := [face for face in known if face[0].casefold() == font.casefold()]:
            return found
    raise BadInputError(f"No font called {font!r} is installed. In the theme, name its file.")


def _catalogue(folder: Path, installed: bool) -> list[tuple[str, Path, int]]:
    fonts = typst.Fonts(installed, False, [folder]).fonts()
    faces = [(font.family, Path(font.path), font.index) for font in fonts if font.path]
    return sorted(faces, key=lambda face: face[1:])


@cache
def _letters(file: Path, index: int) -> frozenset[int]:
    try:
        with TTFont(file, fontNumber=index, lazy=True) as font:
            return frozenset(font.getBestCmap() or ())
    except TTLibError as error:
        raise BadInputError(f"{file} is damaged: {error}. Name another font.") from None
