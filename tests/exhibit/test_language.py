"""The language files, and what they give the LEDs."""

from itertools import permutations

import pytest

from oracle.display import words
from oracle_host.errors import BadInputError
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.language import BLANK, FOLDER, english, read_languages, shipped
from oracle_host.exhibit.led_words import words_file
from tests.support.languages import language_file


def test_the_english_file_says_what_the_firmware_has_built_in():
    entries = english().entries
    on_leds = {name[5:]: text for name, text in entries.items() if name.startswith("leds.")}
    assert on_leds | {"left": "L", "right": "R"} == {
        key: text.strip() for key, text in words.ENGLISH.items()
    }
    assert words_file(read_languages(["en"])) == b""


@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_a_translation_is_marked_and_keeps_every_blank(code):
    (language,) = read_languages([code])
    assert (language.code, language.unreviewed) == (code, True)
    assert "Model-translated and unreviewed" in (FOLDER / f"{code}.toml").read_text("utf-8")
    for entry, text in english().entries.items():
        assert set(BLANK.findall(language.entries[entry])) == set(BLANK.findall(text)), entry


@pytest.mark.parametrize("codes", list(permutations(shipped(), 2)))
def test_the_firmware_reads_any_pair_with_the_leading_letters(codes):
    languages = read_languages(codes)
    loaded = words.load(words_file(languages).partition(b"\n")[0])
    assert [each["caught"] for each in loaded] == [
        each.entries["leds.caught"] for each in languages
    ]
    assert {(each["left"], each["right"]) for each in loaded} == {languages[0].letters}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    changes = {"exhibit.question": "Êtes-vous imprévisible ?", "label.why": "« Déjà vu »"}
    clean, saved = read_languages([language_file(tmp_path / "a.toml", changes)]) + read_languages(
        [language_file(tmp_path / "b.toml", changes, encoding)]
    )
    assert saved.entries == clean.entries


def test_numbers_are_grouped_as_the_language_groups_them():
    (german,) = read_languages(["de"])
    assert german.words("caption.score", player=412907, machine=7).text == (
        "Spieler 412.907, Automat 7."
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"label.why": None}, "lacks an entry"),
        ({"label.wyh": "Why"}, "Did you mean label.why"),
        ({"label.why": " "}, "label.why is empty"),
        ({"label.why": 7}, "label.why is not text"),
        ({"label.play": "Press {lfet}"}, "label.play has {lfet}"),
        ({"language.code": "French"}, "language.code is 'French'"),
        ({"buttons.left": "Li"}, "buttons.left is 'Li'"),
        ({"buttons.left": "R"}, "must differ"),
        ({"buttons.left": "左"}, "buttons.left has '左', which the LEDs cannot show"),
        ({"leds.draw": "ÉGALITÉ"}, "leds.draw has 'É', which the LEDs cannot show"),
        ({"leds.draw": "UNENTSCHIEDEN"}, "leds.draw is too wide"),
        ({"leds.to_go": "ENCORE {number}"}, "leds.to_go is too wide: 'ENCORE 199'"),
        ({"leds.draw": "A\nDRAW"}, "leds.draw has 2 lines"),
    ],
)
def test_a_fault_names_its_file_and_entry(tmp_path, changes, message):
    file = language_file(tmp_path / "ours.toml", changes)
    with pytest.raises(BadInputError) as refusal:
        Exhibit.of({}, read_languages([file])).check("label")
    assert str(refusal.value).startswith(str(file))
    assert message in str(refusal.value)
