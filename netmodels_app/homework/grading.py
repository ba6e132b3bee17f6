"""`netmodels grade`: mark the hand-ins, write a row for each student, and fill in a roster."""

from pathlib import Path

from netmodels.checks import InputError
from netmodels.files.choices import counted

from . import files, mark_sheet, results, roster, sheets
from .files import Homework


def run(
    lesson: Path,
    source: Path,
    output: Path | None,
    marked_file: Path | None,
    roster_file: Path | None,
    options: roster.Options,
) -> int:
    homework, problems = files.read(lesson)
    if homework is None:
        raise InputError("\n".join(problems))
    if not source.exists():
        raise InputError(f"{source} does not exist. Give the folder or the zip of hand-ins.")
    if roster_file is None and options != roster.Options():
        raise InputError("--id-column, --column, --out-of and --replace need --roster.")
    output = output or sheets.free_name(Path("marks.csv"))
    if output.exists():
        raise InputError(f"{output} exists, and nothing is overwritten; choose another --output.")
    marked = sheets.read(marked_file) if marked_file else None
    export = sheets.read(roster_file) if roster_file else None

    students, remarks = results.of_class(homework, source)
    _print(remarks)
    if not students:
        raise InputError(f"{source} holds no hand-in for “{homework.title}”.")
    if marked:
        _print(mark_sheet.add_written_marks(marked, homework, students))
    # Whatever can stop the command comes before the first file is written.
    filling = roster.filling(export, homework, students, options) if export else None
    if filling:
        _print(filling.remarks)

    mark_sheet.write(output, homework, students)
    print(f"Marked {counted(len(students), 'student')}. Wrote {output}")
    if waiting := sum(student.total is None for student in students):
        print(
            f"No total yet for {counted(waiting, 'student')}. Mark the written answers in "
            f"{output}, and run this again with --marked {output}"
        )
    if export and filling:
        _write_roster(output.parent, export, filling)
    return 0


def grade(homework: Homework, source: Path) -> tuple[list[mark_sheet.Row], list[str]]:
    """The rows of marks.csv and the remarks on the files, with nothing written."""
    students, remarks = results.of_class(homework, source)
    return [mark_sheet.row_of(homework, student) for student in students], remarks


def _write_roster(folder: Path, export: sheets.Sheet, filling: roster.Filling) -> None:
    title = sheets.quoted(export.titles[filling.column])
    if not filling.cells:
        print(f"No cell of {title} changes, so there is no roster to import.")
        return
    copy = sheets.free_name(folder / f"{export.path.stem}-filled.csv")
    roster.write(copy, export, filling)
    cells = counted(len(filling.cells), "cell")
    print(f"Filled {cells} of {title}, out of {filling.out_of:g}. Wrote {copy}")


def _print(remarks: list[str]) -> None:
    for remark in remarks:
        print(remark)
