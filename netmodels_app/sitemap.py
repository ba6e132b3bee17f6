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
def pages() -> dict[str, "Page"]:
    """Every page by its address, in the menu's order."""
    if str(APP_ROOT) not in sys.path:  # as for a command other than the server
        sys.path.insert(0, str(APP_ROOT))
    found = {path: import_module(f"pages.{at.name}.page").PAGE for path, at in FOLDERS.items()}
    return dict(sorted(found.items(), key=lambda item: item[1].order))


def link(path: str, query: Mapping[str, str] | None = None) -> str:
    """A page's address, relative to any other's, so that it holds under every base path."""
    return f"./{path}" + (f"?{urlencode(query, safe=',;')}" if query else "")
