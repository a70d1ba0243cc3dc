"""The overlays and their tiles, judged by the ink on them."""

import re
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from oracle import machines
from oracle_host.artwork.pieces import PAPERS
from oracle_host.artwork.publish import picture
from oracle_host.artwork.typeset import typeset
from oracle_host.exhibit import geometry
from tests.support.printed import exhibit, pages, piece, words_on

PER_MM = 2
TILE_CORNER = (22, 34)


def pixels(png):
    return np.asarray(Image.open(BytesIO(png)).convert("RGBA")).astype(int)


def inside(image, box):
    rows, columns = (
        slice(round(near * PER_MM), round(far * PER_MM))
        for near, far in ((box.top, box.bottom), (box.left, box.right))
    )
    return image[rows, columns]


def whole(of, name="overlay"):
    return pixels(picture(of, name, 25.4 * PER_MM))


def tiles(of, paper):
    as_png = replace(piece(f"overlay-{paper}", of), formats=("png",))
    (pngs,) = typeset(as_png, 25.4 * PER_MM).files.values()
    return [pixels(png) for png in pngs]


@pytest.mark.parametrize(
    ("layout", "name", "size", "window"),
    [
        ("table", "overlay", (380, 560), geometry.WINDOW),
        ("desk", "overlay", (410, 260), geometry.DESK_WINDOW),
        ("desk", "case-overlay", (410, 150), geometry.CASE_WINDOW),
    ],
)
def test_only_the_window_is_free_of_ink(layout, name, size, window):
    opacity = whole(exhibit("es", "de", LAYOUT=layout), name)[..., 3]
    assert opacity.shape == (size[1] * PER_MM, size[0] * PER_MM)
    assert not inside(opacity, window).any()
    inside(opacity, window.grown(3))[:] = 255
    assert opacity.min() == 255


def test_the_overlay_has_few_words_and_they_hold_for_every_machine_and_length():
    (said,) = {
        words_on("overlay", MACHINE=machine, GAME_LENGTH=str(20 + 10 * number))
        for number, machine in enumerate(machines.NAMES)
    }
    assert said.startswith("Can you pass for a coin?")
    assert len(said.split()) < 35
    assert not re.search(r"\bright\b", said, re.IGNORECASE)  # it could mean the button


def test_the_desk_is_not_said_to_have_a_coin_to_shake():
    assert "Shake" in words_on("overlay")
    assert "Shake" not in words_on("overlay", LAYOUT="desk")


@pytest.mark.parametrize("paper", PAPERS)
def test_the_tiles_join_into_the_overlay_at_its_true_size(paper):
    cut = [inside(tile, geometry.Box(*TILE_CORNER, 190, 140)) for tile in tiles(exhibit(), paper)]
    joined = np.vstack([np.hstack(cut[row : row + 2]) for row in range(0, 8, 2)])
    overlay = whole(exhibit())
    on_white = 255 - (255 - overlay) * overlay[..., 3:] / 255
    on_white[..., 3] = 255
    assert np.mean(abs(joined - on_white).max(axis=2) > 60) < 0.001


@pytest.mark.parametrize("layout", ["table", "desk"])
@pytest.mark.parametrize("paper", PAPERS)
def test_each_tile_keeps_to_a_printers_margins_and_has_a_true_scale(paper, layout):
    for tile in tiles(exhibit(LAYOUT=layout), paper):
        inked = tile[..., 0] < 250
        (ruler,) = np.nonzero(inside(inked, geometry.Box(0, 199.5, 125, 1)).any(axis=0))
        assert np.ptp(ruler) / PER_MM == pytest.approx(100, abs=0.5)
        inside(inked, geometry.Box(0, 0, *PAPERS[paper]).grown(-6))[:] = False
        assert not inked.any()


def test_the_tiles_are_numbered_within_each_part():
    said = [page.extract_text() for page in pages("overlay-a4", exhibit())]
    assert [re.search(r"The [\w ]+: tile \d of \d", text)[0] for text in said[5:]] == [
        "The face: tile 6 of 6",
        "The deck: tile 1 of 2",
        "The deck: tile 2 of 2",
        "The peek strip: tile 1 of 1",
    ]
