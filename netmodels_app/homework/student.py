"""Who is at work, and their networks on every page.

The browser holds the ID and tells it to each new session (web/student.js), so it is in no address
and outlasts a restart.
"""

import hashlib
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from netmodels.checks import InputError
from netmodels.network import Network

from .. import sitemap, ui
from ..material import lessons
from ..material.parsing import HOMEWORK_NETWORK
from ..ui import execution
from ..ui.request import OwnNetwork, Visitor
from . import files, mysteries
from .files import Homework
from .mysteries import Mystery

T = TypeVar("T")

# A cookie with no path of its own goes only to its folder, so no other request carries it.
BACKUP_ADDRESS = "netmodels-backup/{code}/answers"
MISTAKE = "The homework's file has a mistake in this {}. Please tell your lecturer."


def told() -> dict[str, Any]:
    return ui.visitor().told


def privately(
    work: Callable[..., T], *arguments: Any, known_by: object, in_pool: bool = False
) -> T:
    """A result that is kept for this visitor alone."""
    origin = hashlib.sha256(repr((work.__name__, known_by)).encode()).hexdigest()
    return execution.result(origin, partial(work, *arguments), private=True, in_pool=in_pool)


def mystery(homework: Homework, name: str) -> Mystery:
    student = mysteries.student_id(told().get("id"))
    recipe = homework.networks.get(name, {})
    runs_python = "make" in recipe
    known_by = homework.secret, name, recipe, student, runs_python and lessons.edition()
    try:
        return privately(
            mysteries.mystery, homework, name, student, known_by=known_by, in_pool=runs_python
        )
    except InputError:  # whose own words may quote the truth
        raise InputError(MISTAKE.format("network")) from None


def is_homework(source: str) -> bool:
    return source.startswith(HOMEWORK_NETWORK)


def source_of(slug: str, name: str) -> str:
    return f"{HOMEWORK_NETWORK}{slug}.{name}"


def offer_networks(visitor: Visitor, state: Mapping[str, str]) -> None:
    """Give the visitor those of the homework in hand, and any that the address names."""
    slug, asked = str(visitor.told.get("homework")), state.get("network", "")
    homework = files.load().get(slug) if visitor.told.get("id") else None
    names = filter(homework.is_explored, homework.networks) if homework else ()
    sources = [source_of(slug, name) for name in names]
    if is_homework(asked):
        sources.append(asked)
    others = {name: own for name, own in visitor.networks.items() if not is_homework(name)}
    visitor.networks = others | {source: _own_network(source) for source in sources}


def _own_network(source: str) -> OwnNetwork:
    title = f"Homework: {_parts(source)[1]}"
    return OwnNetwork(title, title, code(source), partial(_load, source))


def code(source: str) -> str:
    return f"nm.read_network({_parts(source)[1] + '.graphml'!r})"


def _load(source: str) -> tuple[Network, str]:
    slug, name = _parts(source)
    homework = files.load().get(slug)
    if homework is None or not homework.is_explored(name):
        raise InputError("There is no such homework network to explore. Choose another Network.")
    if not told().get("id"):
        raise InputError("Each student has their own network. Open the homework and type your ID.")
    own = mystery(homework, name)
    assert own.G is not None
    return own.G, own.digest


def way_back(visitor: Visitor, source: str) -> str:
    """The address of the step at which the student left the homework that has this network."""
    slug = _parts(source)[0]
    step = visitor.told.get("step", 1) if visitor.told.get("homework") == slug else 1
    return sitemap.link("course", {"homework": slug, "step": str(step)})


def _parts(source: str) -> tuple[str, str]:
    slug, _, name = source.removeprefix(HOMEWORK_NETWORK).rpartition(".")
    return slug, name
