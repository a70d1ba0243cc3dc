"""Writes an exhibit's printed pieces, or the files that a museum edits to change them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from oracle_host.artwork import language
from oracle_host.artwork.pieces.cabinet_card import cabinet_card
from oracle_host.artwork.pieces.overlay import case_overlay, overlay
from oracle_host.artwork.pieces.second_panel import second_panel
from oracle_host.artwork.pieces.wall_label import wall_label
from oracle_host.artwork.sheet import Sheet
from oracle_host.artwork.typeset import typeset
from oracle_host.errors import BadInputError
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.led_words import words_file
from oracle_host.exhibit.theme import STANDARD_FILE, read_theme, standard_theme
from oracle_host.files import replacing
from oracle_host.files.settings import read_settings, settings_text

PIECES: dict[str, Callable[[Exhibit], Sheet]] = {
    "overlay": overlay,
    "wall-label": wall_label,
    "second-panel": second_panel,
    "cabinet-card": cabinet_card,
}


@dataclass(frozen=True)
class Artwork:
    files: list[str]
    warnings: list[str]


def write_artwork(
    folder: Path,
    settings: Path | None = None,
    words: Sequence[str | Path] = (),
    theme: Path | None = None,
) -> Artwork:
    """Nothing is written unless every piece can be printed and the LEDs can say their words."""
    _check_folder(folder)
    values = read_settings(settings) if settings else {}
    settings_text(values)  # refuses what an install would
    look = read_theme(theme) if theme else None
    exhibit = Exhibit.of(values, language.read_languages(words), look)
    words_file(exhibit.languages)
    files = _write(folder, drawn(exhibit))
    unreviewed = [
        f"{each.source} is model-translated and unreviewed. Have a fluent reader check it."
        for each in exhibit.languages
        if each.unreviewed
    ]
    return Artwork(files, [*exhibit.theme.warnings, *unreviewed])


def drawn(exhibit: Exhibit) -> dict[str, bytes]:
    """Each file's contents by its name. The same exhibit always gives the same bytes."""
    files: dict[str, bytes] = {}
    pieces = PIECES | ({"case-overlay": case_overlay} if exhibit.settings.desk else {})
    for name, lay_out in pieces.items():
        # The card is the technician's, and has the standard look whatever the visitors see.
        theme = standard_theme() if lay_out is cabinet_card else exhibit.theme
        printed = typeset(lay_out(exhibit), theme, name.replace("-", " "))
        files |= {f"{name}.svg": printed.svg.encode(), f"{name}.pdf": printed.pdf}
    return files


def write_templates(folder: Path) -> Artwork:
    """A file that is already there may hold someone's edits, so it is left alone."""
    _check_folder(folder)
    sources = [*sorted(language.FOLDER.glob("*.toml")), STANDARD_FILE]
    kept = [source.name for source in sources if (folder / source.name).exists()]
    new = {source.name: source.read_bytes() for source in sources if source.name not in kept}
    warnings = [f"{folder / name} is already there, and was left as it is." for name in kept]
    return Artwork(_write(folder, new), warnings)


def _check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise BadInputError(f"{folder} is a file. Name a folder for the artwork.")


def _write(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    folder.mkdir(parents=True, exist_ok=True)
    for name, contents in files.items():
        with replacing(folder / name) as draft:
            draft.write_bytes(contents)
    return [str(folder / name) for name in files]
