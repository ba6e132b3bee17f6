import io
import zipfile

import pytest

from netmodels import InputError
from netmodels_app import cli
from netmodels_app.homework import grading, inbox
from tests.homework import sample


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def listed(tmp_path, content):
    (source := tmp_path / "class.zip").write_bytes(content)
    return {file.name: file.problem or file.start for file in inbox.files_in(source)}


def test_a_platforms_zip_is_marked_as_its_folder_would_be(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    week = sample.read(tmp_path)
    first, second = (sample.hand_in(week, each, {"Density": 0.45}) for each in ("s1", "s2"))
    document = zipped({"[Content_Types].xml": "", "word/document.xml": "", "word/a.json": ""})
    members = {
        "One_11_assignsubmission_file/": "",
        "One_11_assignsubmission_file/week.json": first,
        "One_11_assignsubmission_file/essay.docx": document,
        "two_LATE_12_905_work.dat": zipped({"work/w.json": second, "__MACOSX/work/w.json": ""}),
        "._week.json": "",
    }
    (tmp_path / "class.zip").write_bytes(zipped(members))
    rows, remarks = grading.grade(week, tmp_path / "class.zip")
    assert [(row[0], row[2], row[-3]) for row in rows] == [
        ("s1", 1, "One_11_assignsubmission_file/week.json"),
        ("s2", 1, "two_LATE_12_905_work.dat/work/w.json"),
    ]
    assert remarks == ["Not a hand-in: One_11_assignsubmission_file/essay.docx"]
    assert cli.main(["grade", "week.toml", "class.zip"]) == 0
    assert {each.name for each in tmp_path.iterdir()} == {"week.toml", "class.zip", "marks.csv"}

    zipfile.ZipFile(tmp_path / "class.zip").extractall(tmp_path / "in")
    assert grading.grade(week, tmp_path / "in") == (rows, remarks)


def test_a_member_that_cannot_be_read_spoils_nothing_else(tmp_path):
    locked = bytearray(zipped({"a": "text"}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    members = {
        "locked.zip": bytes(locked),
        "cut.zip": zipped({"a": "text"})[:-30],
        "changed.zip": zipped({"a": "text", "b": "kept"}, 0).replace(b"text", b"test"),
        "bzip.zip": zipped({"a": "text"}, zipfile.ZIP_BZIP2),
        "../\x1b[2Jgood": "text",
    }
    found = listed(tmp_path, zipped(members))
    assert "password" in found["locked.zip/a"] and "unusual compression" in found["bzip.zip/a"]
    assert "damaged" in found["cut.zip"] and "damaged" in found["changed.zip/a"]
    assert (found["changed.zip/b"], found["../ [2Jgood"]) == (b"kept", b"text")


def test_zips_are_read_five_deep(tmp_path):
    content = zipped({"a": "text"})
    for _ in range(4):
        content = zipped({"z": content})
    assert listed(tmp_path, content) == {"z/z/z/z/a": b"text"}
    assert "5 deep" in listed(tmp_path, zipped({"z": content}))["z/z/z/z/z"]


def test_only_the_start_of_a_large_file_is_unpacked_but_all_of_a_large_zip(tmp_path):
    inner = zipped({"video": bytes(3_000_000), "a": "text"}, zipfile.ZIP_STORED)
    found = listed(tmp_path, zipped({"z": inner}))
    assert (len(found["z/video"]), found["z/a"]) == (1_000_001, b"text")


@pytest.mark.parametrize(
    ("limit", "value", "said"),
    [
        ("MOST_MEMBERS", 9, "over 9 files"),
        ("MOST_BYTES", 9_999, "over 9,999 bytes"),
        ("LARGEST_INNER_ZIP", 500, "up to 500 bytes"),
    ],
)
def test_one_students_zip_past_a_limit_is_listed(tmp_path, monkeypatch, limit, value, said):
    monkeypatch.setattr(inbox, limit, value)
    large = zipped({str(number): bytes(1_000) for number in range(10)})
    found = listed(tmp_path, zipped({"large": large, "a": "text"}))
    assert said in found.pop("large") and found == {"a": b"text"}


@pytest.mark.parametrize(("limit", "value"), [("MOST_MEMBERS", 11), ("MOST_BYTES", 9_999)])
def test_zips_that_pass_a_limit_together_are_refused(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(inbox, limit, value)
    half = zipped({str(number): bytes(1_000) for number in range(5)})
    with pytest.raises(InputError, match=r"class\.zip/second, the zips hold over"):
        listed(tmp_path, zipped({"first": half, "second": half}))
