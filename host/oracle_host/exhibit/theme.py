"""A museum's fonts, colours and logo."""

import re
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from oracle_host.errors import BadInputError
from oracle_host.exhibit.toml_entries import parse_entries, read_entries, unknown_entries

STANDARD_FILE = Path(__file__).with_name("theme.toml")
FONT_FOLDER = Path(__file__).with_name("fonts")
LEAST_CONTRAST = 4.5
_FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_LOGO_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg")


@dataclass(frozen=True)
class Colours:
    ground: str
    ink: str
    soft_ink: str
    accent: str
    player: str
    machine: str
    rule: str


@dataclass(frozen=True)
class Theme:
    colours: Colours
    text_fonts: tuple[Path | str, ...]  # files, or the names of families
    heading_fonts: tuple[Path | str, ...]
    logo: Path | None

    @property
    def warnings(self) -> list[str]:
        ground = self.colours.ground
        return [
            f"colours.{name} ({colour}) has a contrast of {int(10 * ratio) / 10}:1 on the ground "
            f"({ground}). Under {LEAST_CONTRAST}:1, many visitors cannot read it."
            for name, colour in asdict(self.colours).items()
            if name not in ("ground", "rule")
            and (ratio := contrast(colour, ground)) < LEAST_CONTRAST
        ]


@cache
def standard_theme() -> Theme:
    return _theme(STANDARD_FILE, _standard_entries())


def read_theme(path: Path) -> Theme:
    given, standard = read_entries(path), _standard_entries()
    if unknown := " ".join(unknown_entries(given, [*standard, "logo", "fonts.headings"])):
        raise BadInputError(f"{path}: {unknown}")
    return _theme(path, standard | given)


def contrast(first: str, second: str) -> float:
    """As WCAG 2 defines it, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    channels = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in channels
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _standard_entries() -> dict[str, object]:
    return parse_entries(STANDARD_FILE.read_text(encoding="utf-8"))


def _theme(path: Path, entries: dict[str, object]) -> Theme:
    colours = {
        entry.removeprefix("colours."): _colour(path, entry, value)
        for entry, value in entries.items()
        if entry.startswith("colours.")
    }
    text = _fonts(path, "fonts.text", entries["fonts.text"])
    headings = _fonts(path, "fonts.headings", entries.get("fonts.headings", entries["fonts.text"]))
    logo = _file(path, "logo", str(entries["logo"])) if "logo" in entries else None
    if logo and logo.suffix.lower() not in _LOGO_SUFFIXES:
        raise BadInputError(f"{path}: logo is {logo.name}. Name an SVG, PNG or JPEG file.")
    if logo and logo.suffix.lower() == ".svg" and re.search(rb"<(\w+:)?text\b", logo.read_bytes()):
        raise BadInputError(
            f"{logo} has live text, which would be lost without its font. Convert it to outlines."
        )
    return Theme(Colours(**colours), text, headings, logo)


def _colour(path: Path, entry: str, value: object) -> str:
    if not (isinstance(value, str) and re.fullmatch("#([0-9a-fA-F]{3}){1,2}", value)):
        raise BadInputError(f'{path}: {entry} is {value!r}. Write a colour such as "#14171d".')
    return value if len(value) == len("#rrggbb") else re.sub(r"\w", r"\g<0>\g<0>", value)


def _fonts(path: Path, entry: str, value: object) -> tuple[Path | str, ...]:
    names = value if isinstance(value, list) else [value]
    if not (names and all(isinstance(name, str) for name in names)):
        raise BadInputError(f'{path}: {entry} is {value!r}. List fonts, such as ["Museum.otf"].')
    return tuple(
        _file(path, entry, name) if name.lower().endswith(_FONT_SUFFIXES) else name
        for name in map(str, names)
    )


def _file(path: Path, entry: str, name: str) -> Path:
    file = (path.parent / name).resolve()
    if not file.is_file():
        raise BadInputError(f"{path}: {entry} names {file}, which is missing. Check the path.")
    return file
