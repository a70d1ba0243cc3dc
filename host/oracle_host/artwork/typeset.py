"""Turns a sheet into SVG and PDF with Typst, or says which words cannot be printed."""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import typst

from oracle_host.artwork.fonts import Typeface, typeface
from oracle_host.artwork.sheet import Sheet, Text
from oracle_host.errors import BadInputError
from oracle_host.exhibit.language import Words, english
from oracle_host.exhibit.theme import Theme

_TEMPLATE = Path(__file__).with_name("sheet.typ")
_MM_PER_POINT = 25.4 / 72
_NAMESPACES = {"": "http://www.w3.org/2000/svg", "xlink": "http://www.w3.org/1999/xlink"}
# A line cannot break inside one of these. It ends at a space or a hyphen, and leaves out the
# scripts that are written without spaces: Thai, Lao, Burmese, Khmer, Chinese and Japanese.
_UNBREAKABLE = re.compile(
    "[^- \n\t\u00ad\u200b\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uff00-\uffef]+-?"
)


@dataclass(frozen=True)
class Printed:
    svg: str  # at the trimmed size, with the letters as outlines
    pdf: bytes  # with bleed and embedded fonts


def typeset(sheet: Sheet, theme: Theme, piece: str) -> Printed:
    """`piece` is what errors call the sheet."""
    text, headings = typeface(theme.text_fonts), typeface(theme.heading_fonts)
    paragraphs = [paragraph for mark in sheet.texts for paragraph in mark.paragraphs]
    for paragraph in paragraphs:
        _check_letters(paragraph.words, headings if paragraph.style.heading else text)
    job = {
        "sheet": sheet.as_json(),
        "fonts": {"text": text.families, "headings": headings.families},
        "logo": theme.logo and f"logo{theme.logo.suffix.lower()}",
        "language": paragraphs[0].words.language.partition("-")[0],
        "runs": {each.words.text: _UNBREAKABLE.findall(each.words.text) for each in paragraphs},
    }
    # Typst maps font files into memory, and Windows will not delete them while it does.
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "sheet.json").write_text(json.dumps(job), encoding="utf-8")
        shutil.copyfile(_TEMPLATE, folder / _TEMPLATE.name)
        for number, file in enumerate(dict.fromkeys(text.files + headings.files)):
            shutil.copyfile(file, folder / f"font-{number}{file.suffix.lower()}")
        if theme.logo:
            shutil.copyfile(theme.logo, folder / str(job["logo"]))
        fonts = typst.Fonts(False, False, [folder])
        compiler = typst.Compiler(folder / _TEMPLATE.name, folder, fonts)
        try:
            svg, pdf = (compiler.compile(format=kind, timestamp=0) for kind in ("svg", "pdf"))
        except typst.TypstError as error:
            culprit = theme.logo if "image(" in error.diagnostic else f"The {piece}"
            raise BadInputError(f"{culprit} cannot be printed: {error.message}.") from None
        for misfit in json.loads(compiler.query("<misfit>", field="value")):
            mark = sheet.marks[misfit["mark"]]
            assert isinstance(mark, Text)
            raise BadInputError(_does_not_fit(mark, misfit["too_wide"], piece))
    assert isinstance(svg, bytes) and isinstance(pdf, bytes)
    return Printed(_in_millimetres(svg, sheet), pdf)


def _check_letters(words: Words, face: Typeface) -> None:
    if lacking := face.lacks(words.text):
        raise BadInputError(
            f"{words.source}: {words.entry} has {lacking!r} (U+{ord(lacking):04X}), which is not "
            f"in the font {' or '.join(face.families)}. Give --theme a font that has it."
        )


def _does_not_fit(mark: Text, too_wide: list[str], piece: str) -> str:
    """Of entries that share a box, the one that has grown most beside the English is named."""
    sharing = [paragraph.words for paragraph in mark.paragraphs]
    suspects = [words for words in sharing if words.entry in too_wide] or sharing
    usual = english().entries
    worst = max(suspects, key=lambda words: len(words.text) - len(usual.get(words.entry, "")))
    cure = "It has a word that is wider than its line." if too_wide else "Shorten it."
    if len(suspects) > 1 and not too_wide:
        cure = "Shorten it, or the entries printed with it."
    return (
        f"{worst.source}: {worst.entry} does not fit on the {piece}, even at the smallest "
        f"readable size ({mark.least_size / _MM_PER_POINT:.0f} pt). {cure}"
    )


def _in_millimetres(svg: bytes, sheet: Sheet) -> str:
    """Typst measures in points. The words are added as a description, for searches and readers."""
    for prefix, namespace in _NAMESPACES.items():
        ElementTree.register_namespace(prefix, namespace)
    width, height = f"{sheet.width:g}", f"{sheet.height:g}"
    size = {"width": f"{width}mm", "height": f"{height}mm", "viewBox": f"0 0 {width} {height}"}
    root = ElementTree.Element(f"{{{_NAMESPACES['']}}}svg", size)
    ElementTree.SubElement(root, "title").text = sheet.title
    ElementTree.SubElement(root, "desc").text = "\n".join(
        paragraph.words.text for mark in sheet.texts for paragraph in mark.paragraphs
    )
    drawing = ElementTree.SubElement(root, "g", transform=f"scale({_MM_PER_POINT:.9f})")
    drawing.extend(ElementTree.fromstring(svg))
    return ElementTree.tostring(root, encoding="unicode") + "\n"
