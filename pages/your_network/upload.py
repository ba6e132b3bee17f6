"""Taking in the visitor's own network. It lives in their session, and nowhere else."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakSet

import streamlit as st

from netmodels import files
from netmodels.checks import InputError
from netmodels_app import ui
from netmodels_app.dashboard import address, session
from netmodels_app.dashboard.streamlit_internals import drop_uploaded_file, uploaded_bytes
from netmodels_app.material.networks import LIMITS
from netmodels_app.work.memory import footprint

from .reading import File, Outcome, Reading, directions_menu, panel

SEARCH = "find"  # the key of the search box

_MOST_HELD = 250 << 20  # bytes of files and of their networks, over all visitors
_ALWAYS_ROOM = 200_000  # a file this small is read regardless
_LONGEST_PASTE = 1_000_000
_LONGEST_QUOTED = 2_000  # a longer paste is shown in the Python as a file
_UPLOAD = "_upload"
_WIDGETS = ("file", "paste", "nodes")
_NO_ROOM = (
    "This server already holds as many large uploads as it has room for. Try again when others "
    "have finished, or run netmodels on your own computer."
)


@dataclass(eq=False)
class Upload:
    reading: Reading | None = None
    pasted: bool = False
    stored: dict[str, str] = field(default_factory=dict)  # the id of the file from each uploader
    # A new key is the only way to empty an uploader.
    rounds: Counter[str] = field(default_factory=Counter)
    table_is_refused: bool = False

    @property
    def size(self) -> int:
        """Roughly the bytes that it holds, besides those that Streamlit stores for it."""
        if (reading := self.reading) is None:
            return 0
        return len(reading.file.content) * self.pasted + footprint(reading.outcome, set())

    def key(self, name: str) -> str:
        return f"upload-{name}-{self.rounds[name]}"

    def new_file(self, name: str) -> Any:
        given = st.session_state.get(self.key(name))
        return given if given and given.file_id != self.stored.get(name) else None

    def store(self, name: str, given: Any) -> None:
        """Note what this uploader holds now, and free the file that it held before."""
        earlier, self.stored[name] = self.stored.get(name), given.file_id if given else ""
        if earlier and earlier != self.stored[name]:
            drop_uploaded_file(earlier)

    def start(self, file: File, pasted: bool) -> None:
        # After a visit to another page the node table's uploader is empty, so it must not linger.
        self.store("nodes", nodes := st.session_state.get(self.key("nodes")))
        self._replace(Reading(file, nodes and _as_file(nodes)))
        self.pasted = pasted
        self.table_is_refused = False
        address.update(network=ui.YOURS, k=None, target=None, model=None)

    def withdraw(self) -> None:
        # Replacing a file reports none, and then the new one. So the uploader stays as it is, and
        # so does the address, or another network would be shown in between.
        self._replace(None)

    def empty(self, *names: str) -> None:
        self.rounds.update(names)
        for name in names:
            self.store(name, None)

    def forget(self) -> None:
        self.empty(*_WIDGETS)
        self.withdraw()
        address.update(network=None, k=None, target=None, model=None)

    def _replace(self, reading: Reading | None) -> None:
        if self.reading:
            self.reading.release()
        self.reading = reading
        session.forget_network()


_HELD: WeakSet[Upload] = WeakSet()
_HELD_LOCK = threading.Lock()


class Intake(NamedTuple):
    search: str = ""  # it stays out of the address, so that a link gives away no private name
    awaits_consent: bool = False  # to the likeliest reading of the file


def intake(side: Any) -> Intake:
    """Draw the ways to give a network, and how the one that was given is read."""
    upload = _controls(side)
    search = st.session_state.get(SEARCH, "")
    if not (reading := upload.reading) or address.state().get("network") != ui.YOURS:
        return Intake(search)
    panel(reading, upload.forget)
    has_guess = reading.outcome is not None and reading.outcome.network is not None
    return Intake(search, reading.in_doubt and has_guess)


def _controls(side: Any) -> Upload:
    """A new network is read, and offered on every page."""
    upload: Upload = st.session_state.setdefault(_UPLOAD, Upload())
    # Not callbacks: replacing a file starts two runs at once, and one may be cut short.
    if table := upload.new_file("nodes"):
        _take_nodes(upload, table)
    if given := upload.new_file("file"):
        upload.start(_as_file(given), pasted=False)
        upload.store("file", given)
    with side:
        _widgets(upload)
    if (reading := upload.reading) is None:
        return upload
    if {"network", "preset"}.isdisjoint(st.query_params):
        address.update(network=ui.YOURS)  # back from another page
    if reading.outcome is None and address.state().get("network") == ui.YOURS:
        with st.spinner("Reading the file", show_time=True):
            _read(upload, reading)
    with side:
        directions_menu(reading)
    session.keep_network(reading.network, reading.file.name, reading.call, reading.identity)
    return upload


def _widgets(upload: Upload) -> None:
    def taken_by(name: str, take: Callable[[Upload, Any], None]) -> dict[str, Any]:
        key = upload.key(name)
        return {"key": key, "on_change": lambda: take(upload, st.session_state[key])}

    st.file_uploader(
        "Your network",
        help="An edge list or a matrix (CSV, text or xlsx), GML, GraphML, GEXF, Pajek, UCINET DL, "
        f"Matrix Market, JSON, npy, npz or mat, with up to {LIMITS.nodes:,} nodes and "
        f"{LIMITS.edges:,} listed edges. Only you see it, and it is not saved.",
        **taken_by("file", _drop_file),
    )
    with st.expander("Paste, or add groups"):
        st.text_area(
            "Edges, one pair a line",
            max_chars=_LONGEST_PASTE,
            placeholder="Ada, Ben\nBen, Cy\nCy, Ada",
            **taken_by("paste", _take_paste),
        )
        st.file_uploader(
            "Node table",
            help="A row for each node, with its name and its known group.",
            **taken_by("nodes", _drop_nodes),
        )
    if upload.table_is_refused:
        st.warning(f"The node table was not taken. {_NO_ROOM}")
    elif st.session_state.get(upload.key("nodes")) and not upload.reading:
        st.info("The node table waits for its network. Give or paste the edges above.")


def _has_room(upload: Upload, size: int) -> bool:
    """Whether the files and networks of all visitors, with a new file, fit in their share."""
    with _HELD_LOCK:
        _HELD.add(upload)
        held = uploaded_bytes() + sum(each.size for each in _HELD)
    return size < _ALWAYS_ROOM or held <= _MOST_HELD


def _read(upload: Upload, reading: Reading) -> None:
    try:
        size = sum(len(file.content) for file in (reading.file, reading.nodes) if file)
        if not _has_room(upload, size):
            upload.empty(*_WIDGETS)
            reading.release()
            raise InputError(_NO_ROOM)
        reading.read()
    except InputError as refusal:  # kept as the outcome, so that no later run tries again
        reading.outcome = Outcome(None, str(refusal), {}, {}, files.Preview(), {})


def _drop_file(upload: Upload, given: Any) -> None:
    if given is None:
        if not upload.pasted:
            upload.withdraw()
        upload.store("file", None)


def _take_paste(upload: Upload, text: str) -> None:
    if text.strip():
        short = len(text) <= _LONGEST_QUOTED
        python = f"nm.files.named_bytes({text!r})" if short else "'pasted.txt'"
        upload.start(File("pasted.txt", text.encode(errors="replace"), python), pasted=True)
    elif upload.pasted:
        upload.withdraw()


def _take_nodes(upload: Upload, given: Any) -> None:
    upload.store("nodes", given)
    upload.table_is_refused = not _has_room(upload, given.size)
    if upload.table_is_refused:
        upload.empty("nodes")
    elif upload.reading:
        upload.reading.choose_nodes(_as_file(given))


def _drop_nodes(upload: Upload, given: Any) -> None:
    if given is None:
        upload.store("nodes", None)
        if upload.reading:
            upload.reading.choose_nodes(None)


def _as_file(given: Any) -> File:
    return File(given.name, given.getvalue(), repr(given.name))
