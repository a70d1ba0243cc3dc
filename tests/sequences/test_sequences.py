import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle_host import api
from oracle_host.errors import BadInputError
from oracle_host.files.text import MOST_MEGABYTES
from oracle_host.sequences import DIGITS, PRESSES, parse_alphabet, read_sequences
from tests.curator.archives import TABLE, add_table, scored

CLEAN = "participant,sequence\nZoë,LRRL\nBob,RRLRL\n"
PEOPLE = [("Zoë", bytes([0, 1, 1, 0])), ("Bob", bytes([1, 1, 0, 1, 0]))]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("sequences") / "people.csv"

    def from_content(content, alphabet=None):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_sequences(path, alphabet)

    return from_content


AS_SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned": "participant  sequence\nZoë          LRRL\nBob          RRLRL",
    "markdown": "| participant | sequence |\n|---|:--|\n| Zoë | LRRL |\n| Bob | RRLRL |",
    "fenced": f"```csv\n{CLEAN}```",
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "windows": CLEAN.encode("cp1252"),
    "title": "Class 3,\n\n" + CLEAN,
    "title that names a column": "Class 3, presses\n" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "blank rows": "\nparticipant,sequence\n,\nZoë,LRRL\n  \nBob,RRLRL\n,\n",
    "header case": " Participant , SEQUENCE \nZoë,LRRL\nBob,RRLRL",
    "header repeated": "participant,sequence\nZoë,LRRL\nparticipant,sequence\nBob,RRLRL",
    "columns swapped": "presses,participant\nLRRL,Zoë\nRRLRL,Bob",
    "empty columns": ",participant,sequence,,\n,Zoë,LRRL,,\n,Bob,RRLRL,,",
    "remark": "participant,sequence\n# morning, first group\nZoë,LRRL\nBob,RRLRL",
    "spaces inside": "participant,sequence\nZoë,l r r l\nBob,RR\u00a0LRL",
    "commas inside": 'participant,sequence\nZoë,"L,R,R,L"\nBob,"[R, R, L, R, L]"',
    "other pairs": "participant,sequence\nZoë,dffd\nBob,TTHTH",
    "kept as text": 'participant,sequence\nZoë,\'0110\nBob,="11010"',
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, form):
    result = read(AS_SAVED[form])
    assert result.alphabet == PRESSES
    assert [(row.participant, row.symbols) for row in result.rows] == PEOPLE


@pytest.mark.parametrize(
    "text",
    ["LRRL\n\nRRLRL", "# a response key list\n0,1,1,0\n1 1 0 1 0", 'Sequence,\n"H,T,T,H",\nTTHTH,'],
)
def test_a_sequence_a_line(read, text):
    assert [row.symbols for row in read(text).rows] == [presses for _, presses in PEOPLE]


def test_rows_keep_their_numbers_and_other_columns(read):
    (row,) = read("Title\nGroup,participant,sequence\n\nfast,7,LR").rows
    assert (row.number, row.participant, row.columns) == (4, "7", {"group": "fast"})


def test_exported_games_are_named_by_table_and_game(read):
    text = "\ufefftable,game,presses,guesses\r\nab,1,,\r\nab,2,LR,RR\r\n"
    assert [(row.participant, row.symbols) for row in read(text).rows] == [("ab/2", b"\0\1")]


def test_an_export_gives_what_its_archive_gives(tmp_path, monkeypatch):
    monkeypatch.setenv("ORACLE_HOME", str(tmp_path))
    played = "LRRLRLLRLRRRLLRLRLLR"
    with api.virtual_table({"GAME_LENGTH": 20}, seed=1) as table:
        table.press("L" * 20)
        table.wait(7)
        table.restore(score=(0, 0))
        table.press(played)
        table.wait(7)
        table.pull()
    api.export(tmp_path / "out")
    (game,) = read_sequences(tmp_path / "archive.sqlite")
    assert game.sequence == played
    games = tmp_path / "out" / "games.csv"
    rows = read_sequences(games)
    assert [(row.participant, row.sequence) for row in rows] == [(game.participant, played)]
    assert rows.from_archive, "its visitors stay anonymous too"
    assert read_sequences(games, where="bench=true")[0].sequence == "L" * 20
    with pytest.raises(BadInputError, match=r"Give the games\.csv"):
        read_sequences(tmp_path / "out" / "presses.csv")


@pytest.mark.parametrize(("yes", "no"), [("TRUE", "FALSE"), ("True", "False"), ("WAHR", "FALSCH")])
def test_an_export_leaves_virtual_games_out_beside_real_ones(read, yes, no):
    virtual = f"table,game,presses,virtual,bench,repeat\ncd,1,LL,{yes},{no},0\n"
    real = f"ab,1,LR,{no},{no},0\nab,1,R,{no},{no},1\nab,2,RR,{no},{yes},0\n"
    assert [row.participant for row in read(virtual + real)] == ["ab/1", "ab/1/1"]
    assert [row.participant for row in read(virtual)] == ["cd/1"]


def archive_of(path, *games):
    add_table(path, [scored(presses, presses) for presses in games])
    return path


def test_an_archive_is_a_row_a_game(tmp_path):
    path = archive_of(tmp_path / "archive", "", *["LR" * 6] * 5)
    result = read_sequences(path)
    assert result.from_archive
    assert [row.participant for row in result.rows] == [f"{TABLE}/{n}" for n in range(2, 7)]
    assert result.rows[0].symbols == b"\0\1" * 6
    with pytest.raises(BadInputError, match="archive of presses"):
        read_sequences(path, DIGITS)


def test_the_crowd_can_be_fitted_to_an_archive(oracle, tmp_path):
    path = archive_of(tmp_path / "archive", "", *["LR" * 6] * 5)
    assert oracle("fit", path, "-o", tmp_path / "crowd.json", "--json").json["games"] == 5


def test_an_archive_that_was_edited_is_refused(tmp_path):
    with pytest.raises(BadInputError, match=f"game {TABLE}/2 is not all L and R"):
        read_sequences(archive_of(tmp_path / "archive", "LR", "L?R"))


def test_digits_count_from_the_start_of_their_alphabet(read):
    assert read("0101\n0192").alphabet == DIGITS
    assert read("0101", DIGITS).alphabet == DIGITS
    assert read("1 6 3", parse_alphabet("1-6")).rows[0].symbols == bytes([0, 5, 2])


def test_a_long_sequence_fits_in_a_cell(read):
    assert len(read("participant,sequence\n1," + "LR" * 100_000).rows[0].symbols) == 200_000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN + "Cy,1.01E+99", "row 4: a spreadsheet turned"),
        ("participant;sequence\n1;1,01E+99", "row 2: a spreadsheet turned"),
        ("sequence\n101101001011011" + "0" * 85, "row 2: a spreadsheet turned"),
        ("Title\n" + CLEAN + "Cy,LRXL", "row 5: symbol 3 is 'X', which is not L or R"),
        ("LRLH", "row 1: symbol 4 is 'H'"),
        ('participant,sequence,note\n1,LR,"open\n2,RL,\n3,LL,', "row 2: .*quot"),
        ("sequence,participant\nL,R,L,Zoë", "row 2: has more cells"),
        ("sequence,Sequence\nLR,RL", "1 and 2 could each"),
        ("1,0110100101\n2,0110100111", "no header"),
        ("name,hand\nZoë,LRRL", "2 'hand'"),
        ("3 10 7 1", "symbol 2 is '10'"),
        ("participant,sequence\n", "no sequences"),
        ("", "no sequences"),
        (b"PK\3\4", "Save the sheet as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
    ],
)
def test_refusals_name_the_row_and_the_cause(read, content, cause):
    with pytest.raises(BadInputError, match=cause):
        read(content)


def test_the_one_odd_trial_is_named_first(read):
    rows = [f"ana,{'n/a' if n == 9 else n},{'LLRLRRL'[n % 7]}" for n in range(1, 25)]
    with pytest.raises(BadInputError, match=r"trial \('n/a', "):
        read("\n".join(["participant,trial,response", *rows]))


def test_a_digit_outside_the_alphabet_is_refused(read):
    with pytest.raises(BadInputError, match="symbol 2 is '0', which is not in 1-9"):
        read("1023", parse_alphabet("1-9"))


@pytest.mark.parametrize("text", ["9-1", "1-11", "f,f", "3-3", "letters"])
def test_bad_alphabets_are_refused(text):
    with pytest.raises(BadInputError, match="not an alphabet"):
        parse_alphabet(text)


def test_files_that_cannot_be_read_exit_with_2(oracle, tmp_path):
    (tmp_path / "empty").mkdir()
    large = tmp_path / "large.txt"
    with large.open("wb") as file:
        file.truncate(MOST_MEGABYTES * 1_000_000 + 1)
    for path, cause in (
        (large, "limit of 64 MB"),
        (tmp_path / "absent", "path"),
        (tmp_path / "empty", "path"),
    ):
        outcome = oracle("score", path)
        assert outcome.code == 2
        assert cause in outcome.err


@given(st.lists(st.sampled_from([*"LR019,;\t| \n\r\"'=#é\x1b", "sequence", "participant"])))
def test_any_text_is_read_or_refused_in_one_line(read, pieces):
    try:
        result = read("".join(pieces))
    except BadInputError as error:
        assert str(error).isprintable()
    else:
        assert all(max(row.symbols) < result.alphabet.size for row in result.rows)
