"""What a view is asked for, and by whom."""

import secrets
import weakref
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from netmodels.checks import InputError
from netmodels.network import Network

from ..work.memory import Cache

PRIVATE_RESULTS = Cache(megabytes=120)  # what follows from visitors' own networks


class OwnNetwork(NamedTuple):
    """An upload, a lesson's file, or a student's network in a homework."""

    title: str
    label: str  # in the menu of networks
    code: str  # Python that reads it
    # It gives the network, and a text that changes whenever that does, or says why there is none.
    load: Callable[[], tuple[Network, str]]


@dataclass(eq=False)
class Visitor:
    """What one session holds. A view sees it only if its frame is for that visitor alone."""

    token: str = field(default_factory=lambda: secrets.token_hex(16))  # known to their browser only
    networks: dict[str, OwnNetwork] = field(default_factory=dict)
    told: dict[str, Any] = field(default_factory=dict)  # about homework, by web/student.js

    def __post_init__(self) -> None:
        self._start_keeping_results()

    def forget_results(self) -> None:
        self.results()
        self._start_keeping_results()

    def _start_keeping_results(self) -> None:
        self.prefix = secrets.token_hex(16)
        self.results = weakref.finalize(self, PRIVATE_RESULTS.drop, self.prefix)


class LongWork(Enum):
    """What becomes of pooled computations and sweeps."""

    HERE = auto()  # there is no server, so all is done here and now
    POOLED = auto()
    UNWAITED = auto()  # the server will give what it has, but must not wait for more
    IN_A_WORKER = auto()  # computations are done here, but only the server runs sweeps


class NeedsLongWork(Exception):
    """The view needs a pooled computation, and the request cannot wait for one."""


class NeedsServer(Exception):
    """The view has a sweep, whose results only the server's process holds."""


@dataclass(frozen=True)
class Request:
    path: str = ""
    state: Mapping[str, str] = field(default_factory=dict)
    is_page: bool = False  # whether the whole view is drawn, so that a sweep can have its button
    shown: Collection[str] | None = ()  # otherwise the charts that are drawn, with None for all
    is_held: bool = False  # whether a control is under the hand, so that no sweep should start

    visitor: Visitor | None = None
    intake: Any = None  # what the page's `intake` returned

    long_work: LongWork = LongWork.HERE
    begun_sweeps: Collection[str] = ()  # for a worker, which must leave those to the server
    stopped_by: InputError | None = None  # why its long work could not be done
    asker: str = ""  # whose turn the long work takes
    check: Callable[[], None] = lambda: None  # it raises once the frame is no longer wanted
    announce: Callable[[str], AbstractContextManager[Any]] = nullcontext
