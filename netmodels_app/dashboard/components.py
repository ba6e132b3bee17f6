"""Mounting the browser code in web/, which the server sends once and the browser keeps."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from streamlit.runtime import Runtime

from ..frames.packing import as_json, message

STREAMLIT_FILES = Path(st.__file__).parent / "static" / "static"

_OURS = sorted(Path(__file__).parents[1].glob("web/*.*"))
KATEX = next(STREAMLIT_FILES.glob("js/katex.*.js"))  # the copy that Streamlit's own maths uses
WEB = {file.name: file.read_bytes() for file in _OURS} | {"katex.js": KATEX.read_bytes()}
_VERSION = hashlib.blake2b(
    b"".join([*WEB.values(), plotly.__version__.encode()]), digest_size=6
).hexdigest()
WEB_FOLDER = f"netmodels-{_VERSION}"  # as an address, relative to any page's

# Every component imports this at once, which WebKit gets wrong if it awaits at the top level.
_LOADER = f"""
const parts = import(new URL("{WEB_FOLDER}/index.js", __streamlit.BACKEND_BASE_URL));
export default async (component) => (await parts).mount(component);
"""


def mount(
    part: str, key: str, data: Any, figures: dict[str, bytes] | None = None, **callbacks: Any
) -> None:
    """Hand `data` to the function `part` of web/index.js."""
    lines = message(as_json([part, data]), figures or {})
    _component(Runtime.instance())(key=key, data=lines, **callbacks)


@cache
def _component(runtime: Runtime) -> Any:
    # Each runtime keeps its own registry, hence the argument.
    return st.components.v2.component("netmodels", js=_LOADER, isolate_styles=False)
