"""The terms that a bold word can open: ours, and those that the lessons add."""

import re
from functools import cache, lru_cache

from ..paths import ASSETS
from . import lessons

_ENTRY = re.compile(r"^\*\*(.+?)\.\*\* (.+)$", re.MULTILINE)


def markdown() -> str:
    """The whole glossary, with the lessons' own terms first."""
    own = _own_entries()
    return f"## In this course\n\n{own}\n\n{_built_in()}" if own else _built_in()


def entries() -> dict[str, str]:
    """By each name of a term. A lesson's own entry takes the place of ours."""
    return _by_name(_built_in()) | _by_name(_own_entries())


def definition(term: str, known: dict[str, str]) -> str | None:
    """The entry for a term, in the singular or the plural."""
    word = _folded(term)
    forms = word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)
    return next(filter(None, map(known.get, forms)), None)


def _own_entries() -> str:
    terms: dict[str, str] = {}
    for reading in lessons.served():
        terms |= reading.lesson.glossary if reading.lesson else {}
    in_order = sorted(terms, key=str.casefold)
    return "\n\n".join(f"**{term}.** {' '.join(terms[term].split())}" for term in in_order)


@cache
def _built_in() -> str:
    return (ASSETS / "glossary.md").read_text(encoding="utf-8")


@lru_cache(4)
def _by_name(text: str) -> dict[str, str]:
    # A heading such as "Adjusted Rand index (ARI)" or "Block, community" names two terms.
    return {
        _folded(name): entry[0]
        for entry in _ENTRY.finditer(text)
        for name in re.split(r"[,()]", entry[1])
        if name.strip()
    }


def _folded(term: str) -> str:
    return " ".join(re.findall(r"\w+", term.casefold()))
