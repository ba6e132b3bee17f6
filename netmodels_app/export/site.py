"""`netmodels export`: write the site's files."""

import argparse
import base64
import gzip
import multiprocessing
import re
import shutil
import sys
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import jinja2
import orjson
from plotly.offline import get_plotlyjs
from threadpoolctl import threadpool_limits

from netmodels.checks import InputError

from .. import sitemap
from ..course import pictures, stepping
from ..course.markup import to_html
from ..dashboard.components import STREAMLIT_FILES, WEB
from ..homework import files
from ..material import glossary, lessons
from ..material.parsing import Lesson
from ..paths import APP_ROOT, ASSETS
from . import frames
from .bundling import bundle

_OWN = Path(__file__).parent / "web"
_FILES = "netmodels-files"  # the one folder beside index.html


def export(folder: Path, source: Path, live: str, report: Callable[[int, int], None]) -> None:
    """Write the lessons in `source` to `folder`, replacing an earlier export once all is done."""
    if problems := lessons.problems(source):
        raise InputError("\n".join(problems))
    if live and urlsplit(live).scheme not in ("http", "https"):
        raise InputError(
            f"--live is “{live}”; give the dashboard's address, starting with https://."
        )
    if (folder / "index.html").exists() and not (folder / _FILES).is_dir():
        raise InputError(f"{folder / 'index.html'} is not from an export; choose another folder.")
    if files.read_all(source) and source.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{folder} holds homework with its secrets; export to another folder.")
    if not (course := lessons.load(source)):
        raise InputError(f"{source} holds only homework, which needs a server.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with lessons.serving(source), tempfile.TemporaryDirectory(dir=folder) as scratch:
            (fresh := Path(scratch) / _FILES).mkdir()
            _copy_pictures(fresh / pictures.FOLDER, course)
            overview = _write_steps(fresh, course, report)
            _write_shared(fresh, overview, live)
            shutil.rmtree(folder / _FILES, ignore_errors=True)
            fresh.rename(folder / _FILES)
        (folder / "index.html").write_text(_index(overview), encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}.") from error


def _copy_pictures(folder: Path, course: dict[str, Lesson]) -> None:
    for slug, lesson in course.items():
        names = pictures.of_lesson(lesson)
        if mistake := next(pictures.mistakes_in(names), ""):
            raise InputError(f"{slug}.toml: {mistake}")
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(pictures.file_of(name), folder / name)


def _write_steps(
    folder: Path, course: dict[str, Lesson], report: Callable[[int, int], None]
) -> list[dict[str, Any]]:
    overview = stepping.overview(course)
    places = [place for slug, lesson in course.items() for place in stepping.places(slug, lesson)]
    entries = [entry for lecture in overview for entry in lecture["steps"]]
    for number, (entry, (script, asks)) in enumerate(
        zip(entries, _computed(places), strict=True), 1
    ):
        entry |= {"file": f"step-{number}.js", "question": asks and entry["question"]}
        (folder / entry["file"]).write_bytes(script)
        report(number, len(places))
    return overview


def _computed(places: list[stepping.Place]) -> Iterator[tuple[bytes, bool]]:
    workers = min(multiprocessing.cpu_count(), 4, 1 + len(places) // 8)
    if workers == 1:
        yield from map(_script_of, places)
        return
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _prepare) as pool:
        try:
            yield from pool.map(_script_of, places)
        finally:
            pool.shutdown(cancel_futures=True)


def _prepare() -> None:
    sitemap.pages()
    threadpool_limits(1)  # which reaches only the libraries that are loaded by now


def _script_of(place: stepping.Place) -> tuple[bytes, bool]:
    """A step's frames as a script, which is all that a page opened from a file may load."""
    step = frames.of_step(place)
    packed = gzip.compress(orjson.dumps(step, option=orjson.OPT_SERIALIZE_NUMPY), mtime=0)
    script = b'document.currentScript.packed = "%b";\n' % base64.b64encode(packed)
    return script, bool(step["frames"][0]["data"]["question"])


def _write_shared(folder: Path, overview: list[dict[str, Any]], live: str) -> None:
    terms = to_html(glossary.markdown(), terms=False)
    site = {"lectures": overview, "glossary": terms, "live": live and live.rstrip("/") + "/"}
    sources = WEB | {file.name: file.read_bytes() for file in _OWN.iterdir()}
    sources["contents.js"] = b"export const SITE = %b;" % orjson.dumps(site)
    (folder / "site.js").write_text(bundle(sources, "site.js"), encoding="utf-8")
    (folder / "plotly.js").write_text(get_plotlyjs(), encoding="utf-8")
    for name, content in sources.items():
        if name.endswith(".css") and name != "page.css":
            (folder / name).write_bytes(content)
    _write_katex_styles(folder)
    for slant in ("Upright", "Italic"):
        font = next(STREAMLIT_FILES.glob(f"media/SourceSansVF-{slant}*.woff2"))
        shutil.copyfile(font, folder / f"SourceSans-{slant}.woff2")
    shutil.copyfile(ASSETS / "logo.svg", folder / "logo.svg")


def _write_katex_styles(folder: Path) -> None:
    """KaTeX's rules and fonts, which the dashboard has as a part of Streamlit's own sheet."""
    sheet = next(STREAMLIT_FILES.glob("css/index.*.css")).read_text(encoding="utf-8")
    rules = [rule for rule in re.findall(r"[^}]*}", sheet) if "katex" in rule.lower()]
    (folder / "katex.css").write_text("".join(rules).replace("../media/", ""), encoding="utf-8")
    for font in STREAMLIT_FILES.glob("media/KaTeX_*.woff2"):
        shutil.copyfile(font, folder / font.name)


def _index(overview: list[dict[str, Any]]) -> str:
    config = tomllib.loads((APP_ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    template = jinja2.Template((_OWN / "index.html").read_text(encoding="utf-8"), autoescape=True)
    check = WEB["too-old.js"].decode()
    return template.render(files=_FILES, lectures=overview, theme=config["theme"], check=check)


def run(arguments: argparse.Namespace) -> int:
    def report(done: int, total: int) -> None:
        if sys.stderr.isatty():
            print(f"\rStep {done} of {total}", end="\n" * (done == total), file=sys.stderr)
        elif done % 10 == 0 or done == total:
            print(f"Step {done} of {total}", file=sys.stderr, flush=True)

    _prepare()
    source = arguments.lessons or lessons.BUILT_IN
    export(arguments.folder, source, arguments.live, report)
    for file in files.read_all(source):
        print(f"Left out {file.name}: homework needs a server, which keeps its secret.")
    size = sum(file.stat().st_size for file in (arguments.folder / _FILES).rglob("*"))
    print(f"Wrote {size / 1e6:.1f} MB. Open {arguments.folder / 'index.html'}")
    return 0
