"""Files as researchers keep them. The rows are made up, in the layouts of public data sets."""

from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle_host.errors import BadInputError
from oracle_host.sequences import Limits, as_sequences, read_sequences
from tests.lab.made_up import generated

CASES = Path(__file__).parent / "cases"
A, B = "LRRLRLLRLRRR", "RLRLLRLRRLRL"
NAMED, UNNAMED = [("p1", A), ("p2", B)], [(None, A), (None, B)]
TEXT_ORDER = {"participant": "player.code", "response": "choice"}


def people(source, **options):
    return [(row.participant, row.sequence) for row in read_sequences(source, **options)]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("layouts") / "data.csv"

    def save(text):
        path.write_text(text, encoding="utf-8")
        return path

    return save


def long(header, line, sequences=NAMED):
    """A line for each response. `b` is its block, of six trials, and `t` its trial in that."""
    lines = [
        line.format(p=name, n=at + 1, r=press, bit=int(press == "R"), b=at // 6, t=at % 6)
        for name, sequence in sequences
        for at, press in enumerate(sequence)
    ]
    return "\n".join([header, *lines])


def wide(header, cell="{r}", sequences=NAMED):
    names = ",".join(header.format(n=n) for n in range(1, 13))
    lines = [",".join([name, *(cell.format(r=press) for press in one)]) for name, one in sequences]
    return "\n".join([f"id,{names}", *lines])


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("long.csv", {}, NAMED),
        ("long.csv", {"participant": "1", "response": "4", "order": "2"}, NAMED),
        ("long-text-order.csv", TEXT_ORDER | {"order": "round"}, NAMED),
        ("long-keys.csv", {}, NAMED),
        ("long-keys.csv", {"response": "key_resp.keys"}, NAMED),
        ("events.tsv", {}, [(None, A)]),
        ("one-column.csv", {}, [(None, A)]),
        ("wide.csv", {}, UNNAMED),
        ("wide.csv", {"columns": "X1:X14"}, UNNAMED),
        ("form.csv", {}, [(None, "391470285164"), (None, "725903814629")]),
        ("form.csv", {"columns": "2:13"}, [(None, "391470285164"), (None, "725903814629")]),
        ("one-to-ten.csv", {"alphabet": "1-10"}, [("p1", "3 10 2 9 10 1 7 4 10 6 8 5")]),
        ("subject.csv", {}, [("p1", A), ("p1", B), ("p2", A)]),
        ("count-column.csv", {}, NAMED),
        ("lists.csv", {}, NAMED),
        ("one-two.txt", {"alphabet": "1,2"}, UNNAMED),
        (
            "id-and-age.txt",
            {"participant": "1", "response": "3"},
            [("17", "391470285164"), ("18", "725903814629")],
        ),
        ("blank-answer.csv", {}, NAMED),
        ("workbook.xlsx", {}, NAMED),
    ],
)
def test_each_case_has_its_right_reading(name, options, expected):
    assert people(CASES / name, **options) == expected


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("long-text-order.csv", "Add --participant player.code --order round"),
        ("one-two.txt", "--alphabet 1,2"),
        ("missing-code.csv", "row 2: holds the number 99, which is not one symbol"),
        ("id-and-age.txt", "row 1: holds the number 17"),
    ],
)
@pytest.mark.parametrize("command", ["score", "lab measure"])
def test_an_ambiguous_case_is_refused_with_the_options_that_read_it(oracle, command, name, words):
    outcome = oracle(*command.split(), CASES / name)
    assert (outcome.code, outcome.out) == (2, "")
    assert words in outcome.err


ALIKE = {
    "floats from pandas": (long("subject,choice", "{p},{bit}.0"), {}),
    "exponents": (long("subject,choice", "{p},{bit}E+00"), {}),
    "decimal commas": (long("vp;rt;key", "{p};0,{n};{r}"), {}),
    "aligned with spaces": (long("subj  trial  resp", "{p}    {n}      {r}"), {}),
    "lists of one key": (long("participant,keys", "{p},['{r}']"), {}),
    "under sequence": (long("participant,sequence", "{p},{r}"), {}),
    "under presses": (long("participant,presses", "{p},{bit}"), {}),
    "below a title": ("Number of presses, by response\n\n" + long("id,response", "{p},{r}"), {}),
    "unusual names": (long("Who,Hand", "{p},{r}"), {"participant": "who", "response": "HAND"}),
    "no header": (long("", "{p},{n},{r}"), {"participant": "1", "response": "3"}),
    "an id and a name": (long("id,name,key", "{p},Mx {p},{r}"), {}),
    "words": (
        long("id,key", "{p},{r}").replace("L", "up").replace("R", "Down"),
        {"alphabet": "up,down"},
    ),
    "signs": (long("id,key", "{p},{r}").replace("L", "-1").replace("R", "1"), {"alphabet": "-1,1"}),
    "wide, by number": (wide("{n}"), {}),
    "row names from R": (long('"subject" "key"', '"{n}" "{p}" {bit}'), {}),
    "wide, renamed by pandas": (
        wide("pick.{n}").replace(",pick.12", "").replace("id,", "id,pick,"),
        {},
    ),
    "wide, with times between": (wide("key{n},rt{n}", "{r},0.43"), {}),
    "wide, between two names": (wide("key{n},rt{n}", "{r},0.43"), {"columns": "key1:key12"}),
    "f and j": (f"id,keys\np1,{A}\np2,{B}".replace("L", "f").replace("R", "j"), {}),
    "left and right": (f"id,keys\np1,{A}\np2,{B}".replace("L", "left ").replace("R", "right "), {}),
}


@pytest.mark.parametrize("kind", ALIKE)
def test_other_files_of_the_same_kinds(saved, kind):
    text, options = ALIKE[kind]
    assert people(saved(text), **options) == NAMED


UNSETTLED = {
    "two responses": (
        long("id,choice,response", "{p},{r},{r}"),
        {},
        "choice and response",
    ),
    "two participants": (
        long("subject,worker,key", "{p},w{b},{r}"),
        {},
        "subject and worker",
    ),
    "people under an unknown name": (long("code,key", "{p},{r}"), {}, "code could name the person"),
    "trials that start again": (long("trial,key", "{n},{r}"), {}, "out of order by trial"),
    "an id for each row": (long("id,key", "{p}-{n},{r}"), {}, "have only one response"),
    "two rows in one place": (
        long("id,trial,key", "{p},{t},{r}"),
        {"order": "trial"},
        "rows 2 and 8",
    ),
    "ambiguous dates": (
        long("id,day,key", "{p},{n}/02/2027,{r}"),
        {"order": "day"},
        "cannot be sorted",
    ),
    "a missing code": (long("id,key", "{p},{bit}") + "\np2,99", {}, "row 26: the response is '99'"),
    "a missing code, wide": (wide("x{n}", "7") + "\np3,1,99", {}, "row 4: symbol 2 is '99'"),
    "numbers to 100": (long("id,response", "{p},3{t}"), {}, "the response is '30'"),
    "a name left out": (long("id,key", "{p},{r}") + "\n,L", {}, "row 26: has no id"),
    "row names from R": (long("subject response", "{n} 7 {bit}"), {}, "more cells than the header"),
    "a column a person": (wide("p{n}"), {}, "transpose"),
    "counts alone": ("participant,presses\np1,101\np2,110", {}, "no column is named"),
    "a block called sequence": (long("id,sequence,hand", "{p},{b},{r}"), {}, "sorted by response"),
    "counts called responses": (f"id,responses,hand\np1,1010,{A}", {}, "responses and hand"),
    "trials called seq": (long("id,seq,hand", "{p},{t},{r}"), {}, "no column is named"),
    "long, with no header": (long("", "7,{bit}"), {}, "no header"),
    "one column from pandas": (",0\n0,3\n1,9\n2,1", {}, "no column is named"),
    "a negative code": (long("id,key", "{p},{t}") + "\np2,-1", {}, "replace it with NA"),
    "NA in a sequence": ("id,sequence\np1,3 7 NA 2", {}, "Delete each NA"),
    "ten with no spaces": ("310291017410", {"alphabet": "1-10"}, "not in 1-10"),
    "a position as a number": (A, {"response": 1}, "column as text"),
    "an age behind": ("391470285164 23", {}, "the number 23"),
    "an id before groups": ("17 39147 02851 64", {}, "the number 17"),
    "numbered lines": ("\n".join(f"{n},0,1,1,0" for n in range(1, 7)), {}, "no header"),
    "keys with names": (long("id,key", "{p},{r}ctrl"), {}, "LCTRL"),
    "a header of one unknown name": ("guess\n0\n1\n1", {}, "1 'guess'"),
    "one column from R": ('"","x"\n"1",0\n"2",1\n"3",1', {}, "2 'x'"),
    "no such column": (long("id,key", "{p},{r}"), {"by": ["block"]}, "no column 'block'"),
    "no such position": (long("id,key", "{p},{r}"), {"response": "3"}, "no column '3'"),
    "backwards": (wide("x{n}"), {"columns": "9:2"}, "FIRST:LAST"),
    "no workbook": (A, {"sheet": "one"}, "not an .xlsx"),
    "an id in two groups": (long("group,subject,key", "{p},1,{r}"), {}, "group .* several people"),
    "two players a round": ("id,round,key\n1,1,L\n1,1,R\n1,2,R\n1,2,R", {}, "the same round"),
    "a name in two cases": (f"id,sequence\np1,{A}\nP1,{B}", {}, "only in case"),
    "a name in two forms": (long("id,key", "{p},{r}") + "\np2.,L", {}, "case or form"),
    "a die": ("3614252613455126" * 2, {}, "only the digits 1, 2, 3, 4, 5, 6"),
    "a code of 9": (long("id,key", "{p},{bit}") + "\np2,9", {}, "only the digits 0, 1, 9"),
    "people in columns, no header": ("3,7,0\n9,2,5\n1,5,8\n4,9,6\n" * 3, {}, "transpose"),
    "a header of numbers": ("0,1,2,3,4\n3,9,1,4,7", {}, "first row only counts up"),
    "the same, by position": ("t,1,2,3,4,5\nx,3,9,1,4,7", {"columns": "2:6"}, "only counts up"),
    "three ids": ("1,3,9,0\n2,7,2,5\n3,8,4,6", {}, "no header"),
    "a date beside": ("20271101,391470285164", {}, "no header"),
    "sequences side by side": (f"{A},{B}", {}, "no header"),
    "a slip in the first row": ("p1,LRXL\np2,LRRL", {"response": "2"}, "row 1: symbol 3"),
    "joined files, in two orders": (
        long("key,id", "{r},{p}") + "\n" + long("id,key", "{p},{r}"),
        {},
        "only one response|row 26",
    ),
    "no such value": (long("id,key", "{p},{r}"), {"where": "id=p3"}, "keeps no row"),
    "no value": (long("id,key", "{p},{r}"), {"where": "id"}, "no = sign"),
}


@pytest.mark.parametrize("kind", UNSETTLED)
def test_nothing_is_guessed(saved, kind):
    text, options, words = UNSETTLED[kind]
    with pytest.raises(BadInputError, match=words):
        people(saved(text), **options)


@pytest.mark.parametrize(
    "text", ["39147 02851 64", "3914 70285 164", "39 14 70 28 51 64", "\n".join("391470285164")]
)
def test_grouped_digits_are_one_sequence(saved, text):
    assert people(saved(text)) == [(None, "391470285164")]


@pytest.mark.parametrize(
    "text",
    [
        ",0,1,2,3,4\n0,3,9,1,4,7",
        "id,1,2,3,4,5\np1,3,9,1,4,7",
        '"response"\n"1" 3\n"2" 9\n"3" 1\n"4" 4\n"5" 7',
        "\n".join(f"{digit:.18e}" for digit in (3, 9, 1, 4, 7)),
    ],
    ids=["pandas", "numbered", "R", "NumPy"],
)
def test_the_numbers_of_rows_and_columns_are_not_responses(saved, text):
    assert [row.sequence for row in read_sequences(saved(text))] == ["39147"]


@pytest.mark.parametrize("text", ["f f f f f f j", "[f, f, f, f, f, f, j]", "Head " * 6 + "TAIL"])
def test_a_run_of_one_symbol_is_no_header(saved, text):
    assert people(saved(text)) == [(None, "LLLLLLR")]


def test_digits_that_never_reach_zero_need_their_alphabet(saved):
    with pytest.raises(BadInputError, match="only the digits 1, 2, 3, 4, 5, 6, 7, 8, 9"):
        read_sequences(saved("918273645" * 9))
    assert read_sequences(saved("918273645" * 9), "0-9")[0].symbols[:2] == b"\x09\x01"
    assert read_sequences(saved("918273640" * 9)).alphabet.name == "0-9"


def test_many_short_lists_are_sequences_and_not_trials(saved):
    assert people(saved("[0, 1, 1]\n" * 9)) == [(None, "LRR")] * 9


def test_a_program_gives_whole_sequences():
    assert as_sequences(as_sequences(A)[0])[0].sequence == A
    for wrong in list(A), [[0, 1, 1]], [CASES / "long.csv"]:
        with pytest.raises(BadInputError, match="one string for each whole sequence"):
            as_sequences(wrong)


def test_a_row_of_only_f_follows_the_rest_of_its_file(saved):
    assert people(saved("ffff\nfjjf"))[0][1] == "LLLL"
    assert people(saved("ffff\nfddf"))[0][1] == "RRRR"


def test_by_splits_a_persons_rows_and_keeps_what_is_constant(saved):
    path = saved(long("subject,block,trial,age,rt,key", "{p},{b},{t},31,0.{n},{r}"))
    rows = read_sequences(path, by=["block", "age"], order="trial")
    assert [row.sequence for row in rows] == [A[:6], A[6:], B[:6], B[6:]]
    assert (rows[1].participant, rows[1].number) == ("p1", 8)
    assert rows[1].columns == {"subject": "p1", "block": "1", "age": "31"}
    assert "joined across block" in read_sequences(path).notes[1]


def test_two_responses_are_enough_for_a_long_table(saved):
    assert people(saved("subject,response\np1,L\np1,R")) == [("p1", "LR")]


def test_ten_is_the_largest_number(oracle):
    assert "Add --alphabet 1-10" in oracle("lab", "measure", CASES / "one-to-ten.csv").err
    assert "1-10" not in oracle("score", CASES / "one-to-ten.csv").err, "it plays with two buttons"
    outcome = oracle("lab", "measure", CASES / "one-to-ten.csv", "--alphabet", "1-10", "--json")
    assert outcome.json["alphabet"] == "1-10"
    assert outcome.json["rows"][0]["turning_points"] == pytest.approx(100 * 9 / (2 * 10 / 3))


def test_it_says_how_a_file_was_read(oracle):
    said = oracle("score", CASES / "long-keys.csv").err
    assert "2 people, 2 sequences, 24 responses" in said and "Skipped 4 rows" in said
    assert "row 3" in oracle("score", CASES / "blank-answer.csv").err


@pytest.fixture
def folder(tmp_path):
    for name, sequence in NAMED:
        (tmp_path / f"{name}.csv").write_text(long("trial,key", "{n},{r}", [(name, sequence)]))
    (tmp_path / ".hidden.csv").write_text("not a sequence")
    return tmp_path


def test_among_several_files_a_file_is_a_person(folder):
    assert people(folder) == people([folder / "p1.csv", folder / "p2.csv", folder]) == NAMED
    (folder / "p3.txt").write_text("LRXL")
    with pytest.raises(BadInputError, match=r"p3\.txt, row 1"):
        people(folder)


def test_a_folder_hides_no_empty_file_and_no_second_person(folder):
    (folder / "p3.csv").touch()
    assert "p3.csv holds no responses" in read_sequences(folder).notes[1]
    (folder / "p4.csv").write_text(long("user,key", "{p},{r}"))
    with pytest.raises(BadInputError, match=r"p4\.csv: user could name"):
        read_sequences(folder)


def test_a_workbook_with_several_sheets_needs_one_named(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the study"])
    sheet = book.create_sheet("Trials")
    for line in long("subject,choice", "{p},{bit}").splitlines():
        sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.create_sheet("Rounded").append([int("1011" * 5)])
    book.create_sheet("Shortened").append([int("0011" * 3)])
    book.save(tmp_path / "book.xlsx")
    assert people(tmp_path / "book.xlsx", sheet="trials") == NAMED
    for options, words in (
        ({}, "one of 'Sheet', 'Trials'"),
        ({"sheet": "Rounded"}, "losing"),
        ({"sheet": "Shortened"}, "losing"),
    ):
        with pytest.raises(BadInputError, match=words):
            people(tmp_path / "book.xlsx", **options)


@pytest.mark.parametrize(
    "command",
    [
        "score",
        "fit -o crowd.json",
        "lab measure",
        "lab judge",
        "lab explain",
        "lab scan",
        "lab identify --known data.csv",
    ],
)
def test_every_command_takes_the_layout_options(oracle, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    is_presses = command.startswith(("score", "fit"))
    made = list(zip("abcde", generated(5, 30, "12" if is_presses else "0123456789"), strict=True))
    lines = long("who,when,task,said", "{p},{n},x,{r}", made).splitlines()
    Path("data.csv").write_text("\n".join([lines[0], *reversed(lines[1:]), "a,0,y,?"]))
    Path("clean.csv").write_text("\n".join(["participant,sequence", *map(",".join, made[::-1])]))
    both = ["--json", *["--alphabet", "1,2"] * is_presses]
    layout = ["--participant", "who", "--response", "said", "--order", "when", "--by", "task"]
    layout += ["--where", "task=x"]
    outcomes = [
        oracle(*command.split(), "data.csv", *both, *layout),
        oracle(*command.replace("data", "clean").split(), "clean.csv", *both),
    ]
    found, clean = (
        [line for line in one.out.splitlines() if '"row":' not in line[:14]] for one in outcomes
    )
    if command == "lab measure":
        found, clean = ([row["percentiles"] for row in one.json["rows"]] for one in outcomes)
    assert [one.code for one in outcomes] == [0, 0]
    assert found == clean


def test_an_unsigned_sequence_needs_none_of_the_known_files_columns(oracle, saved):
    made = list(zip("ab", generated(2, 40), strict=True))
    options = [
        "--known",
        saved(long("who,said", "{p},{r}", made)),
        "--participant",
        "who",
        "--response",
        "said",
    ]
    for text in made[1][1], "\n".join(["n,said", *(f"0,{digit}" for digit in made[1][1])]):
        found = oracle("lab", "identify", "-", *options, "--json", stdin=text).json
        assert found["rows"][0]["ranking"][0]["participant"] == "b"


@pytest.mark.parametrize(
    "text", [f"{A}\n" * 2000, "id,key\n" + "p1,L\np1,R\n" * 1000], ids=["lines", "long"]
)
def test_a_file_over_a_limit_is_refused_before_it_is_all_read(saved, text):
    path = saved(text + '"never reached')
    with pytest.raises(BadInputError, match="over the limit of 1,000"):
        read_sequences(path, limits=Limits(sequences=1000, length=1000))


def test_first_and_latest_bring_a_file_within_the_limits(saved):
    limits = Limits(sequences=2, length=4, first=4, latest=2)
    rows = as_sequences(read_sequences(saved(f"{B}\n{B}\n{A}\n{B}"), limits=limits), None, limits)
    assert [(row.number, row.sequence) for row in rows] == [(3, A[:4]), (4, B[:4])]


PIECES = [
    *'LR0129,,,;\t \n\n\n"[',
    "10",
    "NA",
    "left",
    "id",
    "trial",
    "key",
    "presses",
    "x1,x2,x3,x4,x5",
]
COLUMN = st.sampled_from([None, None, None, "1", "2", "id", "key", "trial"])


@given(
    st.lists(st.sampled_from(PIECES), min_size=8),
    COLUMN,
    COLUMN,
    COLUMN,
    st.sampled_from([None, None, "1:3"]),
)
def test_any_table_with_any_options_is_read_or_refused_in_one_line(
    saved, pieces, participant, response, order, columns
):
    options = {"participant": participant, "response": response, "order": order, "columns": columns}
    try:
        rows = read_sequences(saved("".join(pieces)), **options)
    except BadInputError as error:
        assert str(error).isprintable()
    else:
        assert all(max(row.symbols) < rows.alphabet.size for row in rows)
