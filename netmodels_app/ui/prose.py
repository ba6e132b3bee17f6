"""The words on a page."""

import re

from .frame import Prose
from .gathering import current_frame


def caption(markdown: str) -> None:
    """The one thing to notice in the charts. Compute its numbers."""
    current_frame().blocks.append(Prose("caption", markdown))


def passage(name: str, markdown: str) -> None:
    """Any other text of a view, such as a table or a theorem. A lesson can show it by its name."""
    frame = current_frame()
    frame.passages[name] = markdown
    frame.blocks.append(Prose("passage", markdown))


def remark(markdown: str) -> None:
    """A line of small text that only the whole page shows."""
    current_frame().blocks.append(Prose("remark", markdown))


def warning(markdown: str) -> None:
    """A line that stands out, which only the whole page shows."""
    current_frame().blocks.append(Prose("warning", markdown))


def findings(**values: float | bool | str) -> None:
    """Name the view's main results, and whether its task is done, for lessons to ask about."""
    current_frame().findings |= values


def plain(text: object) -> str:
    """Escape users' text for Markdown, so that it can be no image, link, formula or icon."""
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(str(text).split()))
    # Streamlit finds bare addresses, emoji and icons after unescaping; a word joiner hides them.
    return re.sub(r"\\[:@]|www", "\\g<0>\u2060", escaped, flags=re.IGNORECASE)
