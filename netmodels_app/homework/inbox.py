"""The files in a folder or a zip, and in the zips inside those. Nothing is unpacked to disk."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from netmodels.checks import InputError
from netmodels.files.choices import FileError
from netmodels.files.sources import damaged, is_zip

from .hand_ins import LARGEST, one_line

# Each is above what 1,000 students bring if each sends a zip with a report and some code.
DEEPEST = 5
MOST_MEMBERS = 100_000
MOST_BYTES = 4_000_000_000
LARGEST_INNER_ZIP = 200_000_000  # which is held in memory

_START = LARGEST + 1  # enough of a file to tell that it is too large for a hand-in
_LONGEST_NAME = 500
_MADE_BY_MACOS = re.compile(r"(^|[/\\])(\._|__MACOSX([/\\]|$))")
_PARTS_OF_A_DOCUMENT = {"[Content_Types].xml", "mimetype"}  # of Office, and of OpenDocument
_MEMBER_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED = 0x1
# Python unpacks the other methods with no bound on the size, or not at all.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class File(NamedTuple):
    name: str
    start: bytes = b""
    problem: str = ""  # why it cannot be read


@dataclass
class _Unpacked:
    """What all the zips have given so far."""

    members: int = 0
    size: int = 0

    def add(self, name: str, members: int, size: int) -> None:
        self.members += members
        self.size += size
        if limit := _limit_passed(self.members, self.size):
            raise InputError(
                f"With {one_line(name, _LONGEST_NAME)}, the zips hold over {limit}, which is the "
                "limit. Unpack the hand-ins into a folder, and leave out any very large zip."
            )


def files_in(source: Path) -> Iterator[File]:
    """Each file, with a name that is relative to the source and safe to print."""
    unpacked = _Unpacked()
    paths = sorted(_paths_in(source)) if source.is_dir() else [source]
    for path in paths:
        for file in _from_disk(path, unpacked):
            name = file.name.removeprefix(source.as_posix().rstrip("/") + "/")
            yield file._replace(name=one_line(name, _LONGEST_NAME))


def _paths_in(folder: Path) -> Iterator[Path]:
    """Every file at any depth, and any folder that cannot be listed. Linked folders are skipped."""
    waiting = [folder]
    for place in waiting:
        try:
            entries = [entry for entry in place.iterdir() if not _MADE_BY_MACOS.match(entry.name)]
            yield from [entry for entry in entries if entry.is_file()]
            waiting += [entry for entry in entries if entry.is_dir() and not entry.is_symlink()]
        except OSError:
            yield place


def _from_disk(path: Path, unpacked: _Unpacked) -> Iterator[File]:
    name = path.as_posix()
    try:
        with path.open("rb") as opened:
            start = opened.read(_START)
            if is_zip(start):
                yield from _from_zip(name, opened, 1, unpacked)
            else:
                yield File(name, start)
    except OSError as error:
        yield File(name, problem=f"{error.strerror}.")


def _from_zip(name: str, content: IO[bytes], depth: int, unpacked: _Unpacked) -> Iterator[File]:
    try:
        with damaged("zip"):
            archive = zipfile.ZipFile(content)
    except FileError as error:
        yield File(name, problem=one_line(error.cause))
        return
    members = archive.infolist()
    size = sum(min(member.file_size, _START) for member in members)
    if _PARTS_OF_A_DOCUMENT.intersection(archive.namelist()):
        yield File(name)
    elif limit := _limit_passed(len(members), size):
        yield File(name, problem=f"It holds over {limit}, which is the limit.")
    else:
        unpacked.add(name, len(members), size)
        for member in members:
            if not (member.filename.endswith("/") or _MADE_BY_MACOS.search(member.filename)):
                yield from _from_member(name, archive, member, depth, unpacked)


def _from_member(
    parent: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, depth: int, unpacked: _Unpacked
) -> Iterator[File]:
    name = f"{parent}/{member.filename}"
    try:
        content = _read(archive, member, _START)
        if not is_zip(content):
            yield File(name, content)
            return
        if depth == DEEPEST:
            raise FileError(f"Zips are read {DEEPEST} deep, and this one lies deeper.")
        if member.file_size > LARGEST_INNER_ZIP:
            raise FileError(f"A zip inside a zip may have up to {LARGEST_INNER_ZIP:,} bytes.")
        if member.file_size > _START:
            unpacked.add(name, 0, member.file_size - _START)
            content = _read(archive, member, member.file_size)
        # Opening a zip takes memory for each member, so count them first.
        if limit := _limit_passed(content.count(_MEMBER_SIGNATURE), 0):
            raise FileError(f"It holds over {limit}, which is the limit.")
    except FileError as error:
        yield File(name, problem=one_line(error.cause))
    else:
        yield from _from_zip(name, io.BytesIO(content), depth + 1, unpacked)


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise FileError("It needs a password.")
    if member.compress_type not in _METHODS:
        raise FileError("It has an unusual compression. Unpack it first.")
    with damaged("file", OverflowError), archive.open(member) as opened:
        return opened.read(most)


def _limit_passed(members: int, size: int) -> str:
    if members > MOST_MEMBERS:
        return f"{MOST_MEMBERS:,} files"
    if size > MOST_BYTES:
        return f"{MOST_BYTES:,} bytes"
    return ""
