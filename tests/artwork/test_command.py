"""`oracle artwork`, judged by the files that it writes."""

import re
import shutil
from xml.etree import ElementTree

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from oracle.drive import WORDS_FILE
from oracle_host.exhibit.language import english, entries_of, read_languages
from oracle_host.exhibit.led_words import words_file
from oracle_host.exhibit.theme import contrast, read_theme, standard_theme
from tests.support.languages import language_file
from tests.support.tiers import need_module

need_module("pypdf", "hardware")

from pypdf import PdfReader  # noqa: E402

SIZES = {
    "overlay": (380, 560),
    "peek-strip": (200, 36),
    "wall-label": (297, 420),
    "second-panel": (297, 420),
}
JAPANESE = "この機械は、あなたが押す前に、どちらを押すかをひそかに予想しています。勝てますか。"
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 1"><path d="M0 0h4v1z"/></svg>'


def page(folder, piece):
    (only,) = PdfReader(folder / f"{piece}.pdf").pages
    return only


def text(folder, piece):
    return " ".join(page(folder, piece).extract_text().split())


def fonts(folder, piece):
    return [font.get_object() for font in page(folder, piece)["/Resources"]["/Font"].values()]


def written(path, contents):
    path.write_text(contents, encoding="utf-8")
    return path


def square_font(path, letters):
    """Every letter is a square one em wide, as in Chinese and Japanese."""
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in ((100, 800), (900, 800), (900, 0)):
        pen.lineTo(corner)
    pen.closePath()
    square, names = pen.glyph(), {ord(letter): f"u{ord(letter):X}" for letter in letters}
    glyphs = [".notdef", *names.values()]
    font = FontBuilder(1000)
    font.setupGlyphOrder(glyphs)
    font.setupCharacterMap(names)
    font.setupGlyf(dict.fromkeys(glyphs, square))
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    font.setupHorizontalHeader(ascent=880, descent=-120)
    font.setupNameTable({"familyName": "Squares", "styleName": "Regular", "psName": "Squares"})
    font.setupOS2(fsType=0)
    font.setupPost()
    font.save(path)


def test_each_piece_is_ready_to_print_without_any_other_program(oracle, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    out = tmp_path / "new" / "print"
    done = oracle("artwork", out, "--json")
    names = [f"{piece}.{kind}" for piece in (*SIZES, "cabinet-card") for kind in ("svg", "pdf")]
    names += [
        f"{piece}.pdf" for piece in ("overlay-a4", "overlay-letter", "teachers-sheet", "led-proof")
    ]
    assert sorted(done.json["files"]) == sorted(str(out / name) for name in names)
    assert done.json["warnings"] == []
    for piece, (width, height) in SIZES.items():
        svg = ElementTree.parse(out / f"{piece}.svg").getroot()
        assert (svg.get("width"), svg.get("height")) == (f"{width}mm", f"{height}mm")
        pdf = page(out, piece)
        trim, bleed = ([at * 25.4 / 72 for at in box] for box in (pdf.trimbox, pdf.mediabox))
        assert trim == pytest.approx([3, 3, width + 3, height + 3], abs=0.01)
        assert bleed == pytest.approx([0, 0, width + 6, height + 6], abs=0.01)
        for font in fonts(out, piece):
            assert "/FontFile3" in font["/DescendantFonts"][0]["/FontDescriptor"]
    assert "Can you pass for a coin?" in text(out, "overlay")


def test_settings_and_two_languages_reach_the_print(oracle, tmp_path):
    settings = written(tmp_path / "settings.toml", 'MACHINE = "shannon"\nGAME_LENGTH = 50\n')
    done = oracle("artwork", tmp_path, "--settings", settings, "--words", "fr", "--words", "en")
    assert (done.code, done.err.count("fr.toml is model-translated and unreviewed")) == (0, 1)
    label = text(tmp_path, "wall-label")
    assert label.index("Appuyez 50 fois sur G ou D") < label.index("Press G or D, 50 times")
    assert "Claude Shannon" in label
    assert "Scott Aaronson" not in label


def test_an_archived_table_is_drawn_by_its_name(oracle, bench, ask, tmp_path):
    own = language_file(tmp_path / "ours.toml", {"label.play": "Druk {presses} keer."})
    files = {WORDS_FILE: words_file(read_languages([own]))}
    assert ask(bench(files=files, NAME="East hall", MACHINE="seer"), "pull").code == 0
    own.unlink()
    settings = written(tmp_path / "settings.toml", "GAME_LENGTH = 50")
    assert oracle("artwork", tmp_path, "--table", "east hall", "--settings", settings).code == 0
    assert all(words in text(tmp_path, "wall-label") for words in ("Druk 50 keer.", "SEER"))
    assert '--table "East hall"' in text(tmp_path, "cabinet-card")
    assert "East hall" in oracle("artwork", tmp_path, "--table", "West").err


def test_the_desk_also_gets_an_overlay_for_its_case(oracle, tmp_path):
    settings = written(tmp_path / "settings.toml", 'LAYOUT = "desk"')
    assert oracle("artwork", tmp_path, "--settings", settings).code == 0
    for piece, height in (("overlay", "260mm"), ("case-overlay", "150mm")):
        assert ElementTree.parse(tmp_path / f"{piece}.svg").getroot().get("height") == height


def test_words_stay_text(oracle, tmp_path):
    odd = '<b> & #x $y$ *z* _w_ "q" -- // @a \\ {} ]'
    words = language_file(tmp_path / "odd.toml", {"label.play": odd})
    assert oracle("artwork", tmp_path, "--words", words).code == 0
    assert odd in text(tmp_path, "wall-label")
    assert odd in ElementTree.parse(tmp_path / "wall-label.svg").findtext("{*}desc")


def test_japanese_needs_a_font_and_then_wraps_by_its_own_rules(oracle, tmp_path):
    changes = {"language.code": "ja", "label.why": JAPANESE * 3}
    arguments = ["artwork", tmp_path, "--words", language_file(tmp_path / "ja.toml", changes)]
    refused = oracle(*arguments)
    assert refused.code == 2
    assert "label.why has 'こ' (U+3053), which is not in the font Source Sans 3" in refused.err
    square_font(tmp_path / "squares.ttf", JAPANESE)
    theme = written(tmp_path / "theme.toml", '[fonts]\ntext = ["Source Sans 3", "squares.ttf"]')
    assert oracle(*arguments, "--theme", theme).code == 0
    printed = page(tmp_path, "wall-label").extract_text().replace(" ", "").splitlines()
    lines = [line for line in printed if line and set(line) <= set(JAPANESE)]
    assert "".join(lines) == JAPANESE * 3
    assert len(lines) > 3
    assert not any(line[0] in "、。" for line in lines)


def test_all_that_cannot_be_printed_or_shown_is_named_at_once_and_nothing_is_written(
    oracle, tmp_path
):
    cures = {
        "label.verdict": (
            "Far too many words. " * 90,
            "Shorten it, or the entries printed with it",
        ),
        "panel.title": ("Donaudampfschiff" * 8, "wider than its line"),
        "bands.after_3": ("your last three presses " * 9, "Shorten it."),
        "overlay.lamps": ("Psst! " * 60, "Shorten it"),
        "label.play": ("左", "Give --theme a font"),
        "leds.draw": ("UNENTSCHIEDEN", "too wide"),
    }
    changes = {entry: words for entry, (words, _) in cures.items()} | {"exhibit.rule": None}
    file = language_file(tmp_path / "long.toml", changes)
    refused = oracle("artwork", tmp_path / "out", "--words", "de", "--words", file)
    assert (refused.code, refused.out) == (2, "")
    assert f"{file} has 6 problems" in refused.err
    for entry, (_, cure) in cures.items():
        assert re.search(f"- {entry} .*{cure}", refused.err)
    assert '[exhibit]\nrule = "If' in refused.err
    assert not (tmp_path / "out").exists()


def test_a_language_needs_no_words_for_other_machines_the_page_or_the_optional_pieces(
    oracle, tmp_path
):
    unused = ["veteran", "shannon", "seer", "bands", "situations", "panel", "teacher", "lesson"]
    unused += ["caption", "page", "workbench", "label.qr", "notebook.how"]
    file = language_file(tmp_path / "few.toml", dict.fromkeys(entries_of(unused)))
    done = oracle("artwork", tmp_path, "--words", file)
    assert (done.code, done.err.count("was not drawn")) == (0, 2)
    assert (tmp_path / "wall-label.pdf").exists()
    assert not (tmp_path / "second-panel.pdf").exists()


def test_only_files_that_artwork_wrote_are_replaced(oracle, tmp_path):
    assert oracle("artwork", tmp_path / "theirs").code == 0
    out = shutil.copytree(tmp_path / "theirs", tmp_path / "out")
    assert oracle("artwork", out, "--words", "de").code == 0
    assert "Münze" in text(out, "overlay")
    (tmp_path / "own").mkdir()
    own = written(tmp_path / "own/wall-label.svg", LOGO)
    assert oracle("artwork", own.parent).code == 2
    assert (list(own.parent.iterdir()), own.read_text(encoding="utf-8")) == ([own], LOGO)


def test_a_theme_sets_fonts_colours_and_a_logo_and_poor_contrast_is_a_warning(oracle, tmp_path):
    (tmp_path / "brand").mkdir()
    written(tmp_path / "brand/logo.svg", LOGO)
    square_font(tmp_path / "brand/squares.ttf", "?")
    theme = written(
        tmp_path / "brand/theme.toml",
        'logo = "logo.svg"\nfonts.headings = ["squares.ttf", "source sans 3"]\n'
        '[colours]\nground = "#012"\nsoft_ink = "#555555"\n',
    )
    done = oracle("artwork", tmp_path, "--theme", theme)
    assert (done.code, done.err.count("\n")) == (0, 1)
    assert "colours.soft_ink (#555555) has a contrast of 2.5:1" in done.err
    for piece in ("overlay", "wall-label", "second-panel"):
        drawing = ElementTree.parse(tmp_path / f"{piece}.svg")
        assert drawing.find(".//{*}path").get("fill") == "#001122"
        assert drawing.find(".//{*}image") is not None
        assert any("Squares" in font["/BaseFont"] for font in fonts(tmp_path, piece))


def test_contrast_is_that_of_wcag():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#777777") < 4.5 < contrast("#ffffff", "#767676")


@pytest.mark.parametrize(
    ("theme", "message"),
    [
        ('colours.ink = "red"', "colours.ink is 'red'"),
        ('colors.ink = "#fff"', "Did you mean colours.ink"),
        ("colours.ink = #fff", "line 1"),
        ("fonts.text = []", "fonts.text is []"),
        ('fonts.text = "gone.otf"', "gone.otf, which is missing"),
        ('fonts.text = "fake.otf"', "fake.otf is not a font"),
        ('fonts.text = "No Such Sans"', "No font called 'No Such Sans'"),
        ('logo = "fake.png"', "fake.png cannot be printed"),
        ('logo = "lettered.svg"', "Convert it to outlines"),
        ('logo = "fake.otf"', "Name an SVG, PNG or JPEG"),
    ],
)
def test_a_bad_theme_gets_one_line(oracle, tmp_path, theme, message):
    written(tmp_path / "lettered.svg", LOGO.replace("<path", "<text>Museum</text><path"))
    for name in ("fake.otf", "fake.png"):
        written(tmp_path / name, "neither a font nor a picture")
    refused = oracle("artwork", tmp_path, "--theme", written(tmp_path / "theme.toml", theme))
    assert (refused.code, refused.err.count("\n")) == (2, 1)
    assert message in refused.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--words", "it"), "one of de, en, es, fr"),
        (("--words", "fr", "--words", "de", "--words", "en"), "room for 2 languages"),
        (("--words", "fr", "--words", "FR"), "the same words"),
        (("--qr", "museum.example/oracle"), "such as https://"),
        (("--qr", "https://museum.example/" + "a" * 200), "at most 200"),
        (("--archive", "a.sqlite"), "needs --table"),
        (("--theme", "missing.toml"), "missing.toml"),
        (("--templates", "--words", "fr"), "--templates draws nothing"),
    ],
)
def test_a_bad_option_gets_one_line(oracle, tmp_path, arguments, message):
    refused = oracle("artwork", tmp_path, *arguments)
    assert (refused.code, refused.err.count("\n")) == (2, 1)
    assert message in refused.err


def test_templates_are_the_shipped_files_and_never_replace_an_edit(oracle, tmp_path):
    written(tmp_path / "fr.toml", "my edits")
    done = oracle("artwork", tmp_path, "--templates")
    assert "fr.toml is already there" in done.err
    assert (tmp_path / "fr.toml").read_text(encoding="utf-8") == "my edits"
    assert english().entries["label.why"] in (tmp_path / "en.toml").read_text(encoding="utf-8")
    assert read_theme(tmp_path / "theme.toml") == standard_theme()
