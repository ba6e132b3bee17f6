"""The pages, found by their folders. Addresses end up in syllabi, so no folder is ever renamed."""

import sys
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from .paths import APP_ROOT

if TYPE_CHECKING:
    from .ui.page import Page

# These keys of an address belong to the frame, whatever the page.
FRAME_KEYS = ("present", "qr", "lesson", "revealed", "full", "exercise", "sweep", "embed")
FOLDERS: dict[str, Path] = {
    "" if file.parent.name == "home" else file.parent.name.replace("_", "-"): file.parent
    for file in sorted(APP_ROOT.glob("pages/*/page.py"))
}


@cache
def page_at(path: str) -> "Page":
    if str(APP_ROOT) not in sys.path:  # as for a command other than the server
        sys.path.insert(0, str(APP_ROOT))
    return import_module(f"pages.{FOLDERS[path].name}.page").PAGE


@cache
def pages() -> dict[str, "Page"]:
    """Every page by its address, in the menu's order."""
    in_order = sorted(FOLDERS, key=lambda path: page_at(path).order)
    return {path: page_at(path) for path in in_order}


def link(path: str, query: Mapping[str, str] | None = None) -> str:
    """A page's address, relative to any other's, so that it holds under every base path."""
    return f"./{path}" + (f"?{urlencode(query, safe=',;')}" if query else "")
