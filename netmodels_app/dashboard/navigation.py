"""The menu."""

import copy
from collections import defaultdict
from functools import cache
from typing import Any

import streamlit as st

from .. import sitemap


def chosen_path() -> str:
    """Draw the menu, and give the address of the page that the visitor asked for."""
    groups = defaultdict(list)
    for path, page in sitemap.pages().items():
        groups[page.group].append(_entry(path, page.is_listed()))
    return st.navigation(groups, position="hidden" if st.context.is_embedded else "top").url_path


def _entry(path: str, is_listed: bool) -> Any:
    # Navigation marks the entry that it chooses, so each run gets a copy.
    return copy.copy(_prototype(path, is_listed))


@cache
def _prototype(path: str, is_listed: bool) -> Any:
    # The frame draws every page, so an entry has nothing of its own to run.
    title = sitemap.page_at(path).title
    visibility: Any = "visible" if is_listed else "hidden"
    return st.Page(
        lambda: None, title=title, url_path=path or "home", default=not path, visibility=visibility
    )
