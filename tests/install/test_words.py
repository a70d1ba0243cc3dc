"""`oracle install --words`."""

import json

import pytest

from oracle.drive import WORDS_FILE
from oracle.link import codec
from oracle_host.install import update
from oracle_host.install.words import chosen_words, installed_words
from oracle_host.link.connection import RefusedError
from tests.install import test_install
from tests.install.test_install import boot_rom, files_in
from tests.support.languages import language_file

install, real = test_install.install, test_install.real


def test_the_file_holds_both_languages_with_the_leading_letters(install, tmp_path):
    output = tmp_path / "table.uf2"
    assert install("--words", "fr", "--words", "en", "-o", output).code == 0
    languages = json.loads(files_in(output.read_bytes(), tmp_path / "drive")[WORDS_FILE])
    assert [(each["left"], each["draw"]) for each in languages] == [
        ("G", "EGALITE"),
        ("G", "A DRAW"),
    ]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [((), ["es", "de"]), (("--words", "en"), ["en"]), (("--fresh",), ["en"])],
)
def test_an_update_keeps_the_words_unless_told_otherwise(
    real, bench, install, tmp_path, arguments, expected
):
    table = bench()
    table.pico.files[WORDS_FILE] = chosen_words(["es", "de"])
    assert len(table.pico.files[WORDS_FILE]) > codec.MOST_READ
    with boot_rom(table, tmp_path / "rp2") as url:
        assert install("--port", url, "--drive", tmp_path / "rp2", "--yes", *arguments).code == 0
    assert installed_words(table.link) == chosen_words(expected)


def test_words_that_the_leds_cannot_show_stop_the_install(real, bench, install, tmp_path):
    table = bench()
    table.pico.files[WORDS_FILE] = b'[{"left": "G"}]'
    too_wide = language_file(tmp_path / "wide.toml", {"leds.draw": "UNENTSCHIEDEN"})
    with table.serving() as url:
        for arguments, cause in (((), "Give --words"), (("--words", too_wide), "leds.draw")):
            refused = install("--port", url, "--yes", *arguments)
            assert (refused.code, table.pico.resets) == (2, [])
            assert cause in refused.err


def test_a_replacement_pico_is_said_to_be_in_english(
    real, bench, install, ask, tmp_path, monkeypatch
):
    ask(bench(), "pull")
    new = bench(seed=2)
    new.pico.power_off()
    with boot_rom(new, tmp_path / "rp2") as url:
        monkeypatch.setattr(update, "usb_tables", lambda: [url])
        assert "will be in English" in install("--drive", tmp_path / "rp2", "--yes").err


def test_firmware_that_predates_words_has_none_to_keep():
    class Released:
        def ask(self, *_):
            raise RefusedError("The table refused: unknown area.")

    assert installed_words(Released()) == b""
