"""Reading the visitor's file, and the panel that says how it was read and offers other ways."""

import hashlib
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from netmodels import files
from netmodels.network import Network
from netmodels.report import findings
from netmodels.report.repeat import reading_call
from netmodels_app import ui
from netmodels_app.dashboard import address
from netmodels_app.dashboard.session import run_in_pool
from netmodels_app.material.networks import LIMITS

_ROLES = {"from_column": "One end", "to_column": "Other end", "weight": "Weight", "": "Not used"}
# These choices can change the columns' titles, so earlier choices of columns go with them.
_RETITLE = ("format", "member", "sheet", "encoding", "separator", "skip_rows", "header", "layout")
_COLUMNS = (*_ROLES, "neighbour_columns", "name_separator")
_ROWS = 5  # with more, the button that accepts a reading is out of sight
_CELL = 16  # characters that fit under a column's menu


class File(NamedTuple):
    name: str
    content: bytes
    python: str  # how the shown Python refers to it


@dataclass(frozen=True)
class Outcome:
    """A network or the reason that there is none, and how else the file could be read."""

    network: Network | None
    error: str
    doubts: dict[str, str]
    options: dict[str, Any]
    preview: files.Preview
    choices: dict[str, files.Choice]


@dataclass(eq=False)
class Reading:
    """A file, its node table, and the options that the visitor has set for them."""

    file: File
    nodes: File | None = None
    options: dict[str, Any] = field(default_factory=dict)
    outcome: Outcome | None = None  # None until it has been read with these options
    call: str = ""  # Python that reads it in the same way
    identity: str = ""
    in_doubt: bool = False  # from the first question until the visitor accepts a reading

    @property
    def network(self) -> Network | None:
        """The network, once it is fit to be analysed."""
        return self.outcome.network if self.outcome and not self.in_doubt else None

    def accept(self) -> None:
        assert self.outcome is not None
        self.options, self.in_doubt = self.outcome.options, False
        self.outcome = replace(self.outcome, doubts={})

    def choose(self, options: dict[str, Any]) -> None:
        self.options, self.outcome = options, None
        address.update(network=ui.YOURS)

    def choose_nodes(self, nodes: File | None) -> None:
        self.nodes = nodes
        self.choose(
            self.options_without("group", *(k for k in self.options if k.startswith("node_")))
        )

    def release(self) -> None:
        """Let go of the files and the network, though old callbacks may still refer to this."""
        self.file, self.nodes, self.outcome = self.file._replace(content=b""), None, None

    def options_without(self, *keywords: str) -> dict[str, Any]:
        return {key: value for key, value in self.options.items() if key not in keywords}

    def read(self) -> None:
        outcome = run_in_pool(partial(read_as_guessed, self.file, self.nodes, self.options))
        table = {"nodes": self.nodes.name} if self.nodes else {}
        self.call = reading_call(self.file.python, table | outcome.options)
        digest = hashlib.blake2b(self.call.encode(), digest_size=16)
        for part in filter(None, (self.file, self.nodes)):
            digest.update(hashlib.blake2b(part.content).digest())
        self.identity, self.outcome = digest.hexdigest(), outcome
        self.in_doubt |= bool(outcome.doubts)


def read_as_guessed(file: File, nodes: File | None, options: dict[str, Any]) -> Outcome:
    """Read the file with these options and, wherever it is ambiguous, the likeliest reading."""
    table = None if nodes is None else files.named_bytes(nodes.content, nodes.name)
    source = files.named_bytes(file.content, file.name)
    try:
        read = files.read_file(source, nodes=table, limits=LIMITS, **options)
    except files.AmbiguousFile as doubt:
        options = options | doubt.guess
        return Outcome(doubt.network, "", doubt.causes, options, doubt.preview, doubt.choices)
    except files.FileError as error:
        choice = error.choices.get(error.argument or "")
        message = f"{error.cause} Try changing “{choice.title}” below." if choice else error.cause
        return Outcome(None, message, {}, options, error.preview, error.choices)
    return Outcome(read.network, "", {}, options, read.preview, read.choices)


def panel(reading: Reading, forget: Callable[[], None]) -> None:
    """Settle a doubtful reading, say why a file was refused, or offer its other readings."""
    if (outcome := reading.outcome) is None:
        return
    name, G = ui.plain(reading.file.name), outcome.network
    if G is None:
        st.error(f"**This file could not be read.** {ui.plain(outcome.error)}")
    # A label that changed with the reading would shut the fold after every choice.
    fold = partial(st.expander, f"Change how {name} is read", G is None)
    with st.container(border=True) if reading.in_doubt else fold():
        if reading.in_doubt:
            causes = ui.plain(" ".join(dict.fromkeys(outcome.doubts.values())))
            likeliest = " The menus show the likeliest reading." if causes else ""
            st.markdown(f"**Check how {name} is read.** {causes}{likeliest}")
        on_columns = _first_rows(reading, outcome)
        elsewhere = [*on_columns, "directions"]
        keywords = [k for k, c in outcome.choices.items() if k not in elsewhere and _is_open(c)]
        asked = [keyword for keyword in keywords if keyword in outcome.doubts | reading.options]
        _menus(reading, outcome, asked if reading.in_doubt else keywords)
        if reading.in_doubt and (others := [key for key in keywords if key not in asked]):
            with st.expander("More ways to read it", G is None):
                _menus(reading, outcome, others)
        if reading.in_doubt and G is not None:
            weights = "no weights" if G.is_binary else "weights"
            st.markdown(f"This gives **{findings.size(G.n, G.n_edges)}**, with {weights}.")
            st.caption(ui.plain(" ".join(G.notes)))
        with st.container(horizontal=True):
            if reading.in_doubt and G is not None:
                st.button("Use this reading", icon=":material/check:", on_click=reading.accept)
            if reading.options:
                st.button("Undo my choices", on_click=partial(reading.choose, {}))
            st.button("Forget this network", icon=":material/delete:", on_click=forget)


def directions_menu(reading: Reading) -> None:
    """It changes the results more than any other choice does, so it stays in sight."""
    if reading.network and reading.outcome and "directions" in reading.outcome.choices:
        choice = reading.outcome.choices["directions"]
        twin = "either" if choice.value == "max" else "max"  # the two give the same network
        rules = {rule: words for rule, words in choice.options.items() if rule != twin}

        def with_rule(rule: str) -> dict[str, Any]:
            return reading.options | {"directions": rule}

        _menu(reading, "directions", choice._replace(options=rules), with_rule, 245)


def _is_open(choice: files.Choice) -> bool:
    return list(choice.options) != [choice.value]


def _first_rows(reading: Reading, outcome: Outcome) -> list[str]:
    """Show the start of the table. Return the keywords that the menus above its columns set."""
    titles, rows = outcome.preview
    if not rows:
        return []
    columns = dict(zip(titles, zip(*rows[:_ROWS], strict=True), strict=True))
    if "to_column" not in outcome.choices:
        st.dataframe(columns, row_height=28, hide_index=True)
        return []
    held = {role: outcome.choices[role].value for role in _ROLES if role in outcome.choices}
    roles = {role: _ROLES[role] for role in list(_ROLES)[: 4 if len(titles) > 2 else 2]}
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        for title, cells in columns.items():
            with st.container(width=150, gap="xsmall"):
                role = next((role for role in held if held[role] == title), "")
                assign = partial(_with_role, reading, titles, held, title)
                _menu(reading, f"role-{title}", files.Choice(title, roles, role), assign)
                st.text("\n".join(map(_one_line, cells)))
    return list(held) if len(outcome.choices["to_column"].options) == len(titles) else []


def _one_line(cell: str) -> str:
    text = "\xa0".join(cell.split()) or "\xa0"
    return text if len(text) <= _CELL else text[: _CELL - 1] + "…"


def _with_role(
    reading: Reading, titles: tuple[str, ...], held: dict[str, Any], title: str, role: str
) -> dict[str, Any]:
    """The options that give a column this role, and still leave the edges two ends."""
    roles = {key: False if its == title else its for key, its in held.items()}
    roles |= {role: title} if role else {}
    for end in ("from_column", "to_column"):
        spare = [each for each in (held.get(role), *titles) if each not in (title, *roles.values())]
        roles[end] = roles[end] or next(filter(None, spare), None) or roles.pop("weight")
    return reading.options_without("weight") | roles


def _outdated_by(keyword: str) -> tuple[str, ...]:
    if keyword == "from_column":
        return ("neighbour_columns",)
    return _COLUMNS if keyword in _RETITLE else ()


def _menus(reading: Reading, outcome: Outcome, keywords: list[str]) -> None:
    def with_value(keyword: str, value: Any) -> dict[str, Any]:
        return reading.options_without(*_outdated_by(keyword)) | {keyword: value}

    if keywords:
        with st.container(horizontal=True):
            for keyword in keywords:
                _menu(reading, keyword, outcome.choices[keyword], partial(with_value, keyword), 230)


def _menu(
    reading: Reading,
    name: str,
    choice: files.Choice,
    options_for: Callable[[Any], dict[str, Any]],
    width: int = 150,
) -> None:
    values, key = list(choice.options), f"reading-{name}-{reading.identity}"
    shown = weakref.ref(reading.outcome)  # Streamlit keeps a callback after its menu has gone

    is_several = isinstance(choice.value, tuple)

    def chosen() -> None:
        # Streamlit also calls this for a menu that has just gone, with the value that it had.
        place = st.session_state.get(key)
        if place is None or not (reading.outcome and reading.outcome is shown()):
            return
        value = tuple(values[each] for each in place) if is_several else values[place]
        if value != choice.value:
            reading.choose(options_for(value))

    title, places = ui.plain(choice.title), range(len(values))
    settings: dict[str, Any] = {
        "format_func": lambda place: choice.options[values[place]],
        "key": key,
        "on_change": chosen,
        "filter_mode": None,  # a phone would open its keyboard, and the scroll would shut the menu
    }
    if is_several:
        st.multiselect(
            title, places, [*map(values.index, choice.value)], width=2 * width, **settings
        )
    else:
        place = values.index(choice.value) if choice.value in values else None
        st.selectbox(title, places, place, width=width, **settings)
