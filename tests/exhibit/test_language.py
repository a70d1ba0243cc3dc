"""The language files, and what they give the LEDs."""

import json
import tomllib
from itertools import permutations
from pathlib import Path

import pytest

from oracle.display import words
from oracle_host.errors import BadInputError
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.language import BLANK, FOLDER, english, entries_of, read_languages, shipped
from oracle_host.exhibit.led_words import languages_in, words_file
from tests.support.languages import language_file

HERE = Path(__file__).parent


def refusal_of(file, *shown, **settings):
    with pytest.raises(BadInputError) as refusal:
        Exhibit.of(settings, read_languages([file])).check(*shown)
    return str(refusal.value)


def only(path, *shown, without=()):
    kept = set(entries_of(["language", "buttons.left", "buttons.right", *shown])) - set(without)
    return language_file(path, {entry: None for entry in english().entries if entry not in kept})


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
    assert set(language.given) == {*english().entries, "language.unreviewed"}
    Exhibit.of({}, [language]).check(*language.entries)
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
        ({"leds.draw": "{presses}"}, "leds.draw has {presses}"),
        ({"leds.draw": "A {"}, "leds.draw has '{'"),
        ({"leds.draw": "Ünentschieden"}, "the capitals A to Z. It also is too wide"),
        ({"leds.draw": "A\nDRAW"}, "leds.draw has 2 lines"),
    ],
)
def test_a_fault_names_its_file_and_entry(tmp_path, changes, message):
    file = language_file(tmp_path / "ours.toml", changes)
    assert refusal_of(file, "label").startswith(str(file))
    assert message in refusal_of(file, "label")


def test_every_problem_of_both_languages_is_in_one_message(tmp_path):
    wide = dict.fromkeys(("leds.draw", "leds.you_win", "leds.last_passed"), "WILLEKEURIGHEID")
    first = language_file(tmp_path / "a.toml", {**wide, "leds.go_on": None, "leds.goon": "GA"})
    second = language_file(tmp_path / "b.toml", {"leds.passed": "ÉÉN", "leds.prompt": ""})
    with pytest.raises(BadInputError) as refusal:
        words_file(read_languages([first, second]))
    said = str(refusal.value)
    assert f"{first} has 4 problems" in said
    assert '[leds]\ngo_on = "GO ON"' in said
    assert f"{second} has 2 problems" in said


def test_long_words_and_small_letters_are_accepted(tmp_path):
    changes = {
        "leds.no_habit": "GEEN TOEVAL",
        "leds.draw": "Gelijkspel",
        "leds.to_go": "nog {number}",
    }
    file = words_file(read_languages([language_file(tmp_path / "nl.toml", changes)]))
    (loaded,) = words.load(file.partition(b"\n")[0])
    assert (loaded["draw"], loaded["to_go"]) == ("GELIJKSPEL", "NOG {number}")


def test_a_table_needs_only_what_its_layout_and_machine_show(tmp_path):
    others = ["leds.why_crowd", "leds.why_situation"]
    file = only(tmp_path / "notebook.toml", "leds", without=others)
    Exhibit.of({}, read_languages([file])).check()
    assert "why_crowd" in refusal_of(file, MACHINE="veteran")
    assert "why_situation" not in refusal_of(file, MACHINE="veteran")
    assert "[label]" in refusal_of(file, "label")
    file = only(tmp_path / "desk.toml", "leds", without=["leds.place", "leds.why_coin"])
    Exhibit.of({"LAYOUT": "desk"}, read_languages([file])).check()
    assert "lacks 2 entries" in refusal_of(file)


def test_english_stands_in_for_what_another_machine_could_not_show(tmp_path):
    file = language_file(tmp_path / "ours.toml", {"leds.why_crowd": "ÉÉN", "seer.how": 7})
    (loaded,) = words.load(words_file(read_languages([file]), False, "notebook").split(b"\n")[0])
    assert loaded["why_crowd"] == words.ENGLISH["why_crowd"]


def test_a_released_file_is_told_just_what_to_add_and_then_works(tmp_path):
    old = HERE / "fr-1.1.0.toml"
    shown = ["exhibit", "overlay", "label", "panel", "caption", "page"]
    lead, _, listed = refusal_of(old, *shown).partition("\n\n")
    assert lead.startswith(f"{old} lacks")
    assert 'question = "Can you pass for a coin?"' in listed
    text = old.read_text(encoding="utf-8")
    for section, added in tomllib.loads(listed).items():
        lines = "".join(f"{name} = {json.dumps(words)}\n" for name, words in added.items())
        text = text.replace(f"[{section}]\n", f"[{section}]\n{lines}")
    (tmp_path / "fr.toml").write_text(text, encoding="utf-8")
    Exhibit.of({}, read_languages([tmp_path / "fr.toml"])).check(*shown)


def test_no_retired_entry_is_in_use():
    retired = (FOLDER / "retired.txt").read_text(encoding="utf-8").splitlines()
    assert not set(retired) & set(english().entries)


def test_two_whole_languages_fit_on_the_drive_and_come_back_from_it(tmp_path):
    files = [
        language_file(tmp_path / f"{each.code}.toml", {**each.given, "label.qr": "Ours"})
        for each in read_languages(["fr", "de"])
    ]
    file = words_file(read_languages(files))
    assert len(file) < 3 * 4096
    assert [each.given for each in languages_in(file)] == [
        each.given for each in read_languages(files)
    ]
    assert words_file(languages_in(file)) == file
    assert str(tmp_path) not in languages_in(file)[0].source


def test_a_released_tables_shipped_words_are_renewed_and_its_own_are_asked_for():
    file = (HERE / "words-1.1.0.json").read_bytes()
    assert words_file(languages_in(file)) == words_file(read_languages(["fr", "en"]))
    with pytest.raises(BadInputError, match=r"(?s)--words\) lacks \d+ entries.*prompt = "):
        words_file(languages_in(file.replace(b"EGALITE", b"NUL")))


@pytest.mark.parametrize("file", [b"[", b"[]", b"[7]", b"[{}]\nx", b'{"left": "G"}'])
def test_damaged_words_on_a_table_are_refused(file):
    with pytest.raises(BadInputError, match="cannot be read"):
        languages_in(file)
