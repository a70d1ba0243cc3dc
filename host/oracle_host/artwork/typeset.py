"""Runs one of the Typst templates, and says which of its words cannot be printed."""

import json
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree import ElementTree

import typst

from oracle_host.artwork.fonts import Typeface, typeface
from oracle_host.errors import BadInputError
from oracle_host.exhibit.language import Problem, Words, english
from oracle_host.exhibit.theme import Theme, standard_theme

KEYWORD = "drawn by oracle artwork"
_TEMPLATES = Path(__file__).with_name("templates")
_MM_PER_POINT = 25.4 / 72
_NAMESPACES = {"": "http://www.w3.org/2000/svg", "xlink": "http://www.w3.org/1999/xlink"}
# A line cannot break inside one of these. It ends at a space or a hyphen, and leaves out the
# scripts that are written without spaces: Thai, Lao, Burmese, Khmer, Chinese and Japanese.
_UNBREAKABLE = re.compile(
    "[^- \n\t\u00ad\u200b\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uff00-\uffef]+-?"
)


@dataclass(frozen=True)
class Piece:
    name: str  # of its files
    template: str
    words: Sequence[Sequence[Words]]  # for each language, all that the template may say
    data: Mapping[str, object]  # whatever else it needs, with a title
    theme: Theme
    formats: tuple[str, ...] = ("svg", "pdf")  # an SVG has only one page


@dataclass(frozen=True)
class Printed:
    files: dict[str, bytes]
    problems: list[Problem]


def typeset(piece: Piece, ppi: float | None = None) -> Printed:
    """An SVG is the trimmed size, with its letters as outlines. A PDF has its fonts embedded."""
    faces = {
        "text": typeface(piece.theme.text_fonts),
        "headings": typeface(piece.theme.heading_fonts),
        "standard": typeface(standard_theme().text_fonts),
    }
    with _compiler(piece, faces) as compiler:
        drawings = {
            kind: compiler.compile(format=kind, ppi=ppi, timestamp=0) for kind in piece.formats
        }
        paragraphs, misfits = (
            json.loads(compiler.query(label, field="value")) for label in ("<printed>", "<misfit>")
        )
    if "svg" in drawings:
        drawings["svg"] = _in_millimetres(drawings["svg"], str(piece.data["title"]), paragraphs)
    problems = [*_lacking_letters(paragraphs, faces), *map(_misfit, misfits)]
    return Printed({f"{piece.name}.{kind}": file for kind, file in drawings.items()}, problems)


@contextmanager
def _compiler(piece: Piece, faces: Mapping[str, Typeface]) -> Iterator[Any]:
    theme = piece.theme
    logo = theme.logo and f"logo{theme.logo.suffix.lower()}"
    job = {
        "words": [
            {each.entry: {**asdict(each), "runs": _UNBREAKABLE.findall(each.text)} for each in said}
            for said in piece.words
        ],
        "language": piece.words[0][0].language.partition("-")[0],
        "data": piece.data,
        "colours": asdict(theme.colours),
        "fonts": {name: face.families for name, face in faces.items()},
        "logo": logo,
        "mark": KEYWORD,
    }
    # Typst maps font files into memory, and Windows will not delete them while it does.
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = shutil.copytree(_TEMPLATES, Path(name, "job"), copy_function=shutil.copyfile)
        folder.chmod(0o700)  # the templates may be installed read-only
        (folder / "job.json").write_text(json.dumps(job), encoding="utf-8")
        files = dict.fromkeys(file for face in faces.values() for file in face.files)
        for number, file in enumerate(files):
            shutil.copyfile(file, folder / f"font-{number}{file.suffix.lower()}")
        if theme.logo:
            shutil.copyfile(theme.logo, folder / str(logo))
        fonts = typst.Fonts(False, False, [folder])
        try:
            yield typst.Compiler(folder / f"{piece.template}.typ", folder, fonts)
        except typst.TypstError as error:
            culprit = theme.logo if "job.logo" in error.diagnostic else f"The {piece.name}"
            raise BadInputError(f"{culprit} cannot be printed: {error.message}.") from None


def _lacking_letters(
    paragraphs: list[dict[str, Any]], faces: Mapping[str, Typeface]
) -> Iterator[Problem]:
    for paragraph in paragraphs:
        face = faces[paragraph["face"]]
        if lacking := face.lacks(paragraph["text"]):
            yield Problem(
                paragraph["source"],
                f"{paragraph['entry']} has {lacking!r} (U+{ord(lacking):04X}), which is not in "
                f"the font {' or '.join(face.families)}. Give --theme a font that has it.",
            )


def _misfit(misfit: dict[str, Any]) -> Problem:
    """Of entries that share a box, the one that has grown most beside the English is named."""
    suspects, usual = misfit["suspects"], english().entries
    worded = [each for each in suspects if each["face"] != "standard"] or suspects
    worst = max(worded, key=lambda each: len(each["text"]) - len(usual[each["entry"]]))
    cure = "Shorten it, or the entries printed with it." if len(suspects) > 1 else "Shorten it."
    return Problem(
        worst["source"],
        f"{worst['entry']} does not fit where it is printed, even at {misfit['least']} pt. "
        + ("It has a word that is wider than its line." if misfit["too_wide"] else cure),
    )


def _in_millimetres(svg: bytes, title: str, paragraphs: list[dict[str, Any]]) -> bytes:
    """Typst measures in points. The words are added as a description, for searches and readers."""
    for prefix, namespace in _NAMESPACES.items():
        ElementTree.register_namespace(prefix, namespace)
    in_points = ElementTree.fromstring(svg)
    width, height = (
        f"{float(points) * _MM_PER_POINT:.0f}" for points in in_points.attrib["viewBox"].split()[2:]
    )
    size = {"width": f"{width}mm", "height": f"{height}mm", "viewBox": f"0 0 {width} {height}"}
    root = ElementTree.Element(f"{{{_NAMESPACES['']}}}svg", size)
    ElementTree.SubElement(root, "title").text = title
    ElementTree.SubElement(root, "desc").text = "\n".join(each["text"] for each in paragraphs)
    drawing = ElementTree.SubElement(root, "g", transform=f"scale({_MM_PER_POINT:.9f})")
    drawing.extend(in_points)
    return (ElementTree.tostring(root, encoding="unicode") + "\n").encode()
