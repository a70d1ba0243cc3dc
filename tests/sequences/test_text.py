import pytest

from oracle_host.files.text import read_text

TEXTS = [
    "",
    "0110\n",
    '# Größe, “réglé”\r\nMACHINE = "veteran"\r\n',
    "participant;sequence\nÞóra;110101001100\nÑuño;LLRR\nJoão;LR\n",
    "participant,sequence\n" + "Ana,LRRL\n" * 3000 + "Zoë,LRRL\n",
]


@pytest.mark.parametrize("text", TEXTS, ids=lambda text: ascii(text[:25]))
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_promised_encoding_gives_the_same_text(tmp_path, text, encoding):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file") == text
