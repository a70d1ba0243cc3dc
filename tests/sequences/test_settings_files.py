import pytest

from oracle_host.errors import BadInputError
from oracle_host.files.settings import read_settings


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"], ids=ascii)
def test_any_line_ends_give_the_same_settings(tmp_path, end):
    path = tmp_path / "settings.toml"
    path.write_bytes(end.join(["# ours", 'NAME = "Hall 2"', "GAME_LENGTH = 50", ""]).encode())
    assert read_settings(path) == {"NAME": "Hall 2", "GAME_LENGTH": "50"}


@pytest.mark.parametrize("gap", ["\u2028", "\u2029", "\x85", "\\u2028", "\\n"], ids=ascii)
def test_a_name_with_any_line_break_is_refused(tmp_path, gap):
    path = tmp_path / "settings.toml"
    path.write_text(f'NAME = "Hall{gap}2"', encoding="utf-8")
    with pytest.raises(BadInputError, match=r"NAME is .*, but must be one line"):
        read_settings(path)
