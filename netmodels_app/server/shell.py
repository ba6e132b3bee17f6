"""The HTML that every page starts from: Streamlit's own, with our styles and browser check."""

from functools import cache

from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ..dashboard import address
from ..dashboard.components import STREAMLIT_FILES, WEB, WEB_FOLDER

_SHEETS = ("theme", "page", "controls", "charts", "course", "homework", "blocks", "embed")
# Otherwise Streamlit first looks for its server below the page's address, which gives two errors.
_SERVER_ADDRESS = 'window.__streamlit = { BACKEND_BASE_URL: new URL(".", location.href).href };'


class Shell:
    """Middleware, since the pages' folder is known only once the server has read its options."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        respond = self._app
        if scope["type"] == "http" and scope["method"] == "GET" and _is_page(scope["path"]):
            respond = HTMLResponse(_html(), headers={"Cache-Control": "no-cache"})
        await respond(scope, receive, send)


def _is_page(path: str) -> bool:
    """Whether Streamlit would send its HTML, as it does for a misspelt page too."""
    folder, _, name = path.rpartition("/")
    if f"{folder}/" != address.folder():
        return False
    return name == "index.html" or name not in _files_beside_the_pages()


@cache
def _files_beside_the_pages() -> set[str]:
    return {file.name for file in STREAMLIT_FILES.parent.iterdir()}


@cache
def _html() -> str:
    html = (STREAMLIT_FILES.parent / "index.html").read_text(encoding="utf-8")
    # At the top of the body they follow Streamlit's rules in the head, and so win a tie.
    sheets = "".join(f'<link rel="stylesheet" href="{WEB_FOLDER}/{name}.css">' for name in _SHEETS)
    check = f"<script data-with-streamlit>{WEB['too-old.js'].decode()}</script>"
    scripts = f"{check}<script>{_SERVER_ADDRESS}</script>"
    return html.replace("<body>", f"<body>{sheets}").replace("</body>", f"{scripts}</body>")
