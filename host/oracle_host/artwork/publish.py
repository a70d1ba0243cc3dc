"""Writes an exhibit's printed pieces, or the files that a museum edits to change them."""

from dataclasses import dataclass, replace
from pathlib import Path

from oracle_host.artwork.pieces import OPTIONAL, pieces
from oracle_host.artwork.typeset import KEYWORD, typeset
from oracle_host.exhibit import language
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.theme import STANDARD_FILE
from oracle_host.files.destination import check_folder, write_files

# An SVG of ours; a PDF of ours; and a PDF of ours with no keyword, known by its bleed and no date.
_MARK = b"|".join(
    [
        rb'</desc><g transform="scale\(0\.352777778\)"',
        KEYWORD.encode(),
        rb"/TrimBox\[8\.50393(?s:.*)/Creator\(Typst 0\.15\.\d+\)>>",
    ]
)


@dataclass(frozen=True)
class Artwork:
    files: list[str]
    warnings: list[str]


def write_artwork(folder: Path, exhibit: Exhibit, address: str | None = None) -> Artwork:
    """Nothing is written unless every piece can be printed and the LEDs can say their words."""
    check_folder(folder)
    files = write_files(folder, drawn(exhibit, address), _MARK)
    unreviewed = [
        f"{each.source} is model-translated and unreviewed. Have a fluent reader check it."
        for each in exhibit.languages
        if each.unreviewed
    ]
    return Artwork(files, [*exhibit.theme.warnings, *unreviewed, *_left_out(exhibit).values()])


def drawn(exhibit: Exhibit, address: str | None = None) -> dict[str, bytes]:
    """Each file's contents by its name. The same exhibit always gives the same bytes."""
    wanted = [piece for piece in pieces(exhibit, address) if piece.name not in _left_out(exhibit)]
    printed = [typeset(piece) for piece in wanted]
    exhibit.check(
        *(words.entry for piece in wanted for words in piece.words[0]),
        found=[problem for each in printed for problem in each.problems],
    )
    return {name: file for each in printed for name, file in each.files.items()}


def picture(exhibit: Exhibit, name: str, ppi: float) -> bytes:
    """A piece of one page as a PNG, at its trimmed size. An overlay's window is transparent."""
    (piece,) = (piece for piece in pieces(exhibit) if piece.name == name)
    return typeset(replace(piece, formats=("png",)), ppi).files[f"{name}.png"]


def write_templates(folder: Path) -> Artwork:
    """A file that is already there may hold someone's edits, so it is left alone."""
    sources = [*sorted(language.FOLDER.glob("*.toml")), STANDARD_FILE]
    kept = [source.name for source in sources if (folder / source.name).exists()]
    new = {source.name: source.read_bytes() for source in sources if source.name not in kept}
    warnings = [f"{folder / name} is already there, and was left as it is." for name in kept]
    return Artwork(write_files(folder, new), warnings)


def _left_out(exhibit: Exhibit) -> dict[str, str]:
    """The optional pieces that a language has no words for, each with a warning."""
    return {
        name: f"{each.source} has no [{section}], so the optional {name} was not drawn."
        for name, section in OPTIONAL.items()
        for each in exhibit.languages
        if not each.has(section)
    }
