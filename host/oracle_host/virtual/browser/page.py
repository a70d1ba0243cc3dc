"""Writes the page's HTML, with its styles, scripts, fonts and logo inside it."""

import io
import logging
import mimetypes
import string
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont, TTLibError
from jinja2 import Template

from oracle import VERSION, machines
from oracle_host.errors import BadInputError
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.language import entries_of
from oracle_host.exhibit.theme import FONT_FOLDER, standard_theme
from oracle_host.virtual.portable.caption import Phrasebook

LONGEST_LIST = 5000  # letters, in each box of "spot the fake"
_FOLDER = Path(__file__).with_name("page")
_SHOWN = ("exhibit", "buttons", "caption", "page", "lesson")
_SCRIPTS = ("announcer.js", "fit.js", "leds.js", "piezo.js", "switches.js")

logging.getLogger("fontTools.subset").setLevel(logging.ERROR)  # it lists each table that it drops


def machines_offered(exhibit: Exhibit) -> list[str]:
    """A language file need describe only the machine that its table uses."""
    return [
        name
        for name in machines.NAMES
        if name == exhibit.machine or all(language.has(name) for language in exhibit.languages)
    ]


def words(exhibit: Exhibit, *sections: str) -> list[Phrasebook]:
    """Refuses a language file that lacks what the page will show."""

    def about(*names: str) -> list[str]:
        return [f"{name}.{entry}" for name in names for entry in ("name", "how", "credit")]

    exhibit.check(*_SHOWN, *sections, *about(*machines_offered(exhibit)))
    wanted = entries_of(["language", *_SHOWN, *sections, *about(*machines.NAMES)])
    return [
        Phrasebook({entry: language.entries[entry] for entry in wanted}, "".join(exhibit.letters))
        for language in exhibit.languages
    ]


def html(exhibit: Exhibit, runtime: str = "", cargo: object = None) -> str:
    """With a runtime and its cargo, the page runs the firmware itself. Else it asks its server."""
    theme, languages = exhibit.theme, words(exhibit, *(() if runtime else ("workbench",)))
    languages[0].presses = exhibit.settings.game_length
    texts = "".join(text for say in languages for text in say.entries.values())
    letters = string.printable + texts + "\u2190\u2192\u2193" if runtime else ""
    fonts = dict.fromkeys((*theme.text_fonts, *theme.heading_fonts))
    scripts = (*_SCRIPTS, "firmware.js" if runtime else "socket.js", "main.js")
    template: Template = Template(_text("index.html"), autoescape=True, trim_blocks=True)
    return template.render(
        exhibit=exhibit,
        labels=languages[0].labels(exhibit.machine),
        machines=machines.NAMES,
        offered=machines_offered(exhibit),
        colours=asdict(theme.colours),
        faces={font: list(_faces(font, letters)) for font in fonts},
        logo=theme.logo and _address(theme.logo.name, theme.logo.read_bytes()),
        icon=_address("icon.svg", _text("icon.svg").encode()),
        style=_text("stage.css") + _text("notes.css"),
        script="\n".join(map(_text, scripts)),
        runtime=runtime,
        cargo=cargo,
        longest_list=LONGEST_LIST,
        version=VERSION,
    )


def _faces(font: Path | str, letters: str) -> Iterator[tuple[int, str]]:
    """Weights and addresses. A family that is only named is left to the visitor's device."""
    standard = sorted(FONT_FOLDER.glob("*.otf")) if font in standard_theme().text_fonts else []
    for path in [font] if isinstance(font, Path) else standard:
        try:
            with TTFont(path, fontNumber=0, recalcTimestamp=False) as face:
                if letters:
                    # A font that has been cut may not keep its name: only its notices stay.
                    options = subset.Options(name_IDs=[0, 13, 14], hinting=False)
                    cutter = subset.Subsetter(options)
                    cutter.populate(text=letters)
                    cutter.subset(face)
                    face.flavor = "woff"
                face.save(file := io.BytesIO())
                yield face["OS/2"].usWeightClass, _address("font", file.getvalue())
        except TTLibError as error:
            raise BadInputError(f"{path} is damaged: {error}. Name another font.") from None


def _address(name: str, content: bytes) -> str:
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return f"data:{kind};base64,{b64encode(content).decode()}"


def _text(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")
