"""Markdown as HTML for a step or a question. The browser sets the maths (web/prose.js)."""

import html
import re
from functools import cache, lru_cache, partial
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ..material import glossary

_PUNCTUATED = re.compile(r'<span class="nm-maths">[^<]{1,30}</span>[,.;:?)]')
_BOLD = re.compile(r"<strong>([^<]+)</strong>")
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]+:|/", re.IGNORECASE)  # how such an address starts
_PICTURE = re.compile(r'<img data-file="([^"]*)"')


def to_html(markdown: str, *, inline: bool = False, terms: bool = True) -> str:
    """HTML in the text stays text. With `terms`, bold words from the glossary become buttons."""
    text = _rendered(markdown, inline)
    if not (terms and "<strong>" in text):
        return text
    return _BOLD.sub(partial(_defined, glossary.entries()), text)


def pictures_in(markdown: str) -> list[str]:
    """The names of the files that it shows from the lesson's folder."""
    if "![" not in markdown:
        return []
    return [html.unescape(name) for name in _PICTURE.findall(_rendered(markdown, False))]


@lru_cache(2_000)
def _rendered(markdown: str, inline: bool) -> str:
    render = _parser().renderInline if inline else _parser().render
    return _PUNCTUATED.sub(r'<span class="nm-unbroken">\g<0></span>', render(markdown))


def _defined(entries: dict[str, str], bold: re.Match[str]) -> str:
    if not (entry := glossary.definition(html.unescape(bold[1]), entries)):
        return bold[0]
    meaning = _rendered(entry, True)
    return f'<strong class="nm-term" data-definition="{html.escape(meaning)}">{bold[1]}</strong>'


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    for rule in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(rule, _maths)
    parser.add_render_rule("image", _image)
    return parser


def _maths(renderer: Any, tokens: Any, index: int, options: Any, environment: Any) -> str:
    kind = "nm-maths" if tokens[index].type == "math_inline" else "nm-maths displayed"
    return f'<span class="{kind}">{html.escape(tokens[index].content.strip())}</span>'


def _image(renderer: Any, tokens: Any, index: int, options: Any, environment: Any) -> str:
    """The browser finds a file of the lesson's, since only it knows whether a server is there."""
    token = tokens[index]
    source = token.attrGet("src")
    if _ELSEWHERE.match(source):
        return renderer.image(tokens, index, options, environment)
    name = unquote(source).removeprefix("./")
    description = renderer.renderInlineAsText(token.children, options, environment)
    return f'<img data-file="{html.escape(name)}" alt="{html.escape(description)}">'
