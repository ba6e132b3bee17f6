import csv
import io
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from netmodels_app import cli
from netmodels_app.homework import files
from tests.homework import sample

# Made-up students in each platform's layout. The first earns 1 + 2 of 11, and the second 1.
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (70),Week 2 (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,11.00,(read only)
"One, Zoë",101,202700012345,zo1,A,4.50,,90.00
"Two, Bo",102,007,bt2,A,EX,,
"Three, Cy",103,202700012347,ct3,A,,,
"Student, Test",104,,9f2c,A,,,
"""
WORKSHEET = """\
Identifier,"Full name","ID number",Status,Grade,"Maximum Grade","Last modified (grade)"
"Participant 101","Zoë One",202700012345,Submitted,,11.00,-
"Participant 102","Bo Two",007,Submitted,,11.00,-
"Participant 103","Cy Three",202700012347,"No submission",,11.00,-
"""
GRADEBOOK = """\
"First name","Last name","ID number","Assignment: Week 2 (Real)","Assignment: Week 2 (Feedback)"
Zoë,One,202700012345,-,
Bo,Two,007,-,
Cy,Three,202700012347,-,
"""


@pytest.fixture(autouse=True)
def week(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    week = sample.read(tmp_path)
    hand_in(week, "one_101_1_w.json", "202700012345", {"Density": 0.45, "Kind": "Assortative"})
    hand_in(week, "two_102_2_w.json", "007", {"Density": 0.45})
    return week


@pytest.fixture
def run(capsys):
    def run(roster, *options, status=0):
        Path("roster.csv").write_bytes(roster.encode() if isinstance(roster, str) else roster)
        assert cli.main(["grade", "week.toml", "in", "--roster", "roster.csv", *options]) == status
        assert status == 0 or not list(Path().glob("marks*"))
        return "".join(capsys.readouterr())

    return run


def hand_in(week, file, student, values, **more):
    Path("in", file).write_text(sample.hand_in(week, student, values, **more))


def cells(text, separator=","):
    return list(csv.reader(io.StringIO(text), delimiter=separator))


def filled(separator=","):
    return cells(Path("roster-filled.csv").read_text("utf-8-sig"), separator)


def canvas_marks(separator=","):
    return [row[6] for row in filled(separator)[3:]]


def saved_with(separator, text):
    csv.writer(out := io.StringIO(), delimiter=separator).writerows(cells(text))
    return out.getvalue()


@pytest.mark.parametrize(
    ("roster", "row", "column"), [(CANVAS, 3, 6), (WORKSHEET, 1, 4), (GRADEBOOK, 1, 3)]
)
def test_only_the_homeworks_cells_change(run, week, roster, row, column):
    hand_in(week, "other.json", "S99", {"Density": 0.45})
    said = run(roster)
    expected = cells(roster)
    expected[row][column], expected[row + 1][column] = "3", "1"
    assert filled() == expected and Path("roster.csv").read_bytes() == roster.encode()
    assert f"Missing: 202700012347 (row {row + 3}: " in said
    assert said.count("Missing") == 1 + roster.count("Student, Test")
    assert "Unknown: S99 in other.json (no name, total 1)" in said
    assert ("does not say what" in said) == (roster is GRADEBOOK)
    assert "roster-filled-2.csv" in run(roster)


def workbook(text):
    book = openpyxl.Workbook()
    for row in cells(text):
        book.active.append([int(cell) if cell.startswith("2027") else cell for cell in row])
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    "roster",
    [
        CANVAS.replace("\n", "\r\n").encode("utf-8-sig"),
        saved_with("\t", CANVAS).encode("utf-16"),
        "\n" + CANVAS + ",,,,,,,\n",
        workbook(CANVAS),
    ],
    ids=["mark and CRLF", "tabs in UTF-16", "empty rows", "xlsx"],
)
def test_a_roster_may_be_saved_in_other_ways(run, roster):
    run(roster)
    assert canvas_marks() == ["3", "1", "", ""] and filled()[3][0] == "One, Zoë"


def test_another_maximum_needs_a_decision_and_decimal_commas_are_kept(run):
    roster = saved_with(";", CANVAS).replace("11.00", "10,00")
    assert "is out of 10, and the homework is out of 11" in run(roster, status=1)
    assert "--out-of 10 to scale" in run(roster, "--out-of", "100", status=1)
    run(roster, "--out-of", "10")
    assert canvas_marks(";") == ["2,73", "0,91", "", ""]  # 30/11 and 10/11


@pytest.mark.parametrize(
    ("roster", "options", "said"),
    [
        (WORKSHEET.replace("11.00", "100.00"), [], "is out of 100"),
        (WORKSHEET.replace("11.00", "n/a", 1).replace("11.00", "100"), [], "is out of 100"),
        ("\n".join(f"x,{line}" for line in CANVAS.replace("11.00", "9").splitlines()), [], "of 9"),
        (GRADEBOOK, ["--out-of", "nan"], "above 0"),
        (CANVAS.replace("Week 2", "Week 20"), [], "--column: 1 “Student”, 2 “ID”"),
        (CANVAS.replace("Week 1", "Week 2"), [], "--column: 6 “Week 2 (70)”, 7 “Week 2 (71)”"),
        (CANVAS, ["--column", "Current Score"], "takes no marks"),
        (GRADEBOOK, ["--column", "3"], "holds the IDs"),
        (CANVAS.replace("ct3", "007"), [], "--id-column: 3 “SIS User ID”, 4 “SIS Login ID”"),
        (CANVAS.replace("2027", "2028").replace("007", "008"), [], "even half"),
        (CANVAS.replace("202700012345", "2.027E+11"), [], "“2.027E+11” under “SIS User ID”"),
        (CANVAS.replace("007", "7").replace("2027", "2028"), [], "lost their leading zeros"),
        (CANVAS.encode("cp1252"), [], "is not UTF-8"),
        ("Grades\n" + CANVAS, [], "above the titles"),
        ("", [], "first row"),
        (CANVAS.replace('"Two, Bo"', "Two, Bo") + "a,b,c,d,e,f,g,h,i", [], "more cells"),
        (CANVAS.replace('Test"', "Test"), [], "quotation marks"),
        (workbook(CANVAS)[:-99], [], "xlsx workbook"),
    ],
    ids=lambda value: str(value)[:20].encode("ascii", "ignore").decode(),
)
def test_a_doubt_about_the_roster_stops_before_anything_is_written(run, roster, options, said):
    assert said in run(roster, *options, status=1)


def test_columns_are_chosen_by_name_or_number(run):
    roster = CANVAS.replace("Week 2", "Blocks").replace("ct3", "007")
    run(roster, "--column", "blocks", "--id-column", "3")
    assert canvas_marks() == ["3", "1", "", ""]


def test_a_mark_is_replaced_only_when_asked_and_an_excuse_never(run):
    roster = CANVAS.replace("4.50,,", "4.50,9.00,").replace("EX,,", "EX,EX,")
    said = run(roster)
    assert "Kept: 202700012345 (row 4: One, Zoë 101) had “9.00”, and earns 3." in said
    assert "no roster to import" in said
    assert "Replaced: 202700012345" in run(roster, "--replace")
    assert canvas_marks() == ["3", "EX", "", ""]


def test_two_rows_with_one_id_get_no_mark(run):
    assert "rows 5 and 6 have this ID" in run(CANVAS.replace("202700012347", "007"))
    assert canvas_marks() == ["3", "", "", ""]


def test_a_row_that_may_have_lost_its_zeros_gets_no_mark(run, week):
    hand_in(week, "seven.json", "7", {"Kind": "Assortative"})
    said = run(CANVAS.replace("007", "7"))
    assert "The roster has 7, so one of them has lost" in said and "may be that of 007" in said
    assert canvas_marks() == ["3", "", "", ""]


@pytest.mark.parametrize(
    ("roster", "file"),
    [(CANVAS, "two_LATE_102_3_w.json"), (WORKSHEET, "Bo Two_102_assignsubmission_file_w.json")],
    ids=["Canvas", "Moodle"],
)
def test_a_file_uploaded_under_another_students_id_gives_no_mark(run, week, roster, file):
    hand_in(week, file, "202700012347", {"Density": 0.45})
    said = run(roster)
    assert "the file was uploaded by 007" in said and "Filled 2 cells" in said


def test_an_id_that_two_people_used_gets_no_mark_but_a_second_try_does(run, week):
    later = "2027-01-02T00:00:00Z"
    hand_in(week, "three_103_3_w.json", "007", {"Density": 0}, saved=later)
    hand_in(week, "one_101_4_w.json", "202700012345", {"Kind": "Assortative"}, saved=later)
    assert "several people" in run(GRADEBOOK)
    assert [row[3] for row in filled()[1:]] == ["2", "-", "-"]


def test_a_students_text_in_the_roster_does_not_run(run):
    assert "row 3 of the roster gets an apostrophe" in run(GRADEBOOK.replace("Bo,", "=1+1,"))
    assert filled()[2][0] == "'=1+1"


def sheet(name="marks.csv"):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


ANSWER, MARK = "Kind (answer)", "Kind (mark out of 2)"


@pytest.fixture
def essay(week, monkeypatch):
    """The same homework, where "Kind" is a written answer."""
    steps = [replace(step, kind="written") if step.title == "Kind" else step for step in week.steps]
    monkeypatch.setattr(files, "read", lambda path: (replace(week, steps=steps), []))


def mark_in_a_spreadsheet(mark, **changes):
    """Fill in the one written answer's mark, and save as Excel does in much of Europe."""
    assert cli.main(["grade", "week.toml", "in", "-o", "first.csv"]) == 0
    unanswered, answered = sheet("first.csv")
    rows = [answered | {"id": "2,027E+11", MARK: mark} | changes, unanswered | {"id": "7"}]
    with Path("marked.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(answered), delimiter=";")
        writer.writeheader()
        writer.writerows(rows)


def test_a_total_without_its_written_mark_stays_out_of_the_roster(run, essay):
    assert "a written answer has no mark yet" in run(CANVAS)
    assert canvas_marks() == ["", "1", "", ""]
    assert [(row["id"], row["total"], row[ANSWER], row[MARK]) for row in sheet()] == [
        ("007", "1.0", "", "0.0"),
        ("202700012345", "", "Assortative", ""),
    ]


def test_written_marks_reach_the_roster_from_a_sheet_with_mangled_ids(run, week, essay):
    text = "One, two, three,\nfour, five, six,\n" * 20
    hand_in(week, "one_101_1_w.json", "202700012345", {"Density": 0.45, "Kind": text})
    mark_in_a_spreadsheet("1,5", Density="0")
    said = run(CANVAS, "--marked", "marked.csv")
    assert canvas_marks() == ["2.5", "1", "", ""] and sheet()[1]["total"] == "2.5"
    assert said.count("Not used") == 1 and "has 0 for “Density”, and earns 1" in said


@pytest.mark.parametrize("mark", ["2.5", "-1", "x", "01.Mai", "nan", "50%"])
def test_a_written_mark_must_be_in_range(run, essay, mark):
    mark_in_a_spreadsheet(mark)
    assert f"row 2 has “{mark}” for “Kind”" in run(CANVAS, "--marked", "marked.csv", status=1)


def test_a_marked_sheet_has_its_columns_and_each_student_once(run, essay):
    assert "no column “row code”" in run(CANVAS, "--marked", "roster.csv", status=1)
    mark_in_a_spreadsheet("2")
    lines = Path("marked.csv").read_bytes().splitlines(keepends=True)
    Path("marked.csv").write_bytes(b"".join([*lines, lines[1]]))
    assert "same student as row 2" in run(CANVAS, "--marked", "marked.csv", status=1)


def test_a_mark_does_not_pass_to_a_text_that_has_changed(run, week, essay):
    mark_in_a_spreadsheet("2")
    hand_in(week, "one_101_1_w.json", "202700012345", {"Kind": "A new answer"})
    assert "Not used: marked.csv, row 2" in run(CANVAS, "--marked", "marked.csv")
    assert canvas_marks() == ["", "1", "", ""]


@pytest.mark.parametrize(
    ("value", "text", "mark"),
    [
        ("=1+1\r\n- a\x00\ud800b", "'=1+1\n'- a  b", ""),
        ("x" * 6_000, "x" * 5_000, ""),
        (" \n", "", "0.0"),
        ({"a": 1}, "", "0.0"),
        (None, "", "0.0"),
    ],
    ids=["formulas", "long", "blank", "no text", "none"],
)
def test_any_written_answer_is_safe_in_the_sheet(week, essay, value, text, mark):
    hand_in(week, "two_102_2_w.json", "007", {"Kind": value})
    assert cli.main(["grade", "week.toml", "in"]) == 0
    assert (sheet()[0][ANSWER], sheet()[0][MARK]) == (text, mark)


@pytest.mark.parametrize(
    ("old", "new"),
    [("n = 20", "n = 22"), ("t(edge, G)", "lost.py:key"), ('"Density"', '"Edge density"')],
)
def test_a_total_with_an_answer_that_could_not_be_marked_is_held_back(run, old, new):
    sample.written(Path(), sample.TEXT.replace(old, new))
    said = run(CANVAS)
    assert said.count("Not filled") == 2 and not Path("roster-filled.csv").exists()
