"""The folder that is being served, and the lessons in it."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from netmodels.checks import InputError

from ..paths import ASSETS
from . import parsing
from .parsing import Lesson, Reading

FOLDER_VARIABLE = "NETMODELS_LESSONS"  # which worker processes inherit
BUILT_IN = ASSETS / "lessons"

# Its steps and faults may quote its keys, so only homework/files.py gets them.
_HOMEWORK = Reading(is_homework=True)


def folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE, BUILT_IN))


@contextmanager
def serving(place: Path) -> Iterator[None]:
    """Let views use this folder's networks and functions while the block lasts."""
    before = str(folder())
    os.environ[FOLDER_VARIABLE] = str(place.resolve())
    try:
        yield
    finally:
        os.environ[FOLDER_VARIABLE] = before


def read_all(place: Path | None = None) -> dict[Path, Reading]:
    """Each file's reading, in the order of their names. An edited file is read again."""
    place = place or folder()
    files = sorted(place.glob("[!.]*.toml"))
    if not files:
        raise InputError(
            f"There are no .toml lesson files in the folder “{place.name}”. "
            "Run `netmodels lessons FOLDER` to copy the built-in ones there."
        )
    readings = {file: read(file) for file in files}
    return {file: _HOMEWORK if each.is_homework else each for file, each in readings.items()}


def read(file: Path) -> Reading:
    return _read(file, stamp(file))


def served() -> list[Reading]:
    with suppress(InputError):  # an empty folder
        return list(read_all().values())
    return []


def load(place: Path | None = None) -> dict[str, Lesson]:
    """The lessons by file name. A file with a mistake is left out, and spoils no other."""
    return {file.stem: each.lesson for file, each in read_all(place).items() if each.lesson}


def problems(place: Path | None = None) -> list[str]:
    return [problem for each in read_all(place).values() for problem in each.problems]


def edition() -> str:
    """A text that changes with any file in the folder, and any that it uses from a subfolder."""
    place = folder()
    files = [*place.glob("[!._]*")]
    for reading in map(read, place.glob("[!.]*.toml")):
        tables = (str(options.get("nodes", "")) for options in reading.data.values())
        scripts = (name.rpartition(":")[0] for name in reading.functions)
        files += [place / name for name in (*reading.networks, *scripts, *filter(None, tables))]
    stamps = sorted((str(file), stamp(file)) for file in files)
    return hashlib.blake2b(repr(stamps).encode(), digest_size=8).hexdigest()


def stamp(file: Path) -> tuple[int, ...]:
    """What changes when a file is edited. There is none for one that has gone."""
    with suppress(OSError, ValueError):
        status = file.stat()
        return status.st_mtime_ns, status.st_size
    return ()


def file_named(name: str, place: Path | None = None) -> Path:
    """A file that a lesson names. Neither its name nor a link may lead out of the folder."""
    place = (place or folder()).resolve()
    if not stamp(place / name):
        raise InputError(f"there is no file “{name}” in the lesson's folder.")
    file = (place / name).resolve()
    if not (file.is_relative_to(place) and file.is_file()):
        raise InputError(f"“{name}” is not a file inside the lesson's folder; copy it there.")
    return file


@lru_cache(256)
def _read(file: Path, stamp: tuple[int, ...]) -> Reading:
    return parsing.read(file)
