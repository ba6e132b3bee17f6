"""The web server around the pages."""

import asyncio
import ctypes
import gc
import gzip
import importlib
import platform
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

import streamlit as st
from plotly.offline import get_plotlyjs
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from threadpoolctl import threadpool_limits

import netmodels as nm
from netmodels_app import sitemap
from netmodels_app.course.pictures import FOLDER as PICTURES
from netmodels_app.dashboard import streamlit_internals
from netmodels_app.dashboard.components import KATEX, WEB, WEB_FOLDER
from netmodels_app.homework.student import BACKUP_ADDRESS
from netmodels_app.server import backup, frames, pictures
from netmodels_app.server.shell import Shell
from netmodels_app.server.tally import Tally
from netmodels_app.work.pool import POOL

_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript"}
_PLOTLY = "plotly.js"
# Streamlit's own maths loads KaTeX too, and one copy is enough.
_SERVED = WEB | {"katex.js": f'export {{ default }} from "../static/js/{KATEX.name}";'.encode()}
_HEAP_OPTIONS = {-8: 1, -3: 4 << 20, -1: 16 << 20}  # ARENA_MAX, MMAP_ and TRIM_THRESHOLD


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    streamlit_internals.never_look_up_the_external_address()
    _load_libraries()
    _share_the_machine()
    threading.Thread(target=_compressed, args=[_PLOTLY], daemon=True).start()
    tidying = asyncio.create_task(_free_departed_visitors())
    yield
    tidying.cancel()
    POOL.shut_down()


async def _free_departed_visitors() -> None:
    while True:
        await asyncio.sleep(st.get_option("server.disconnectedSessionTTL") / 2)
        streamlit_internals.drop_expired_sessions()
        gc.collect()  # a session's objects refer to each other


def _load_libraries() -> None:
    """Import before anyone arrives, or one visitor could see another's half-done import."""
    importlib.import_module("pandas")  # Streamlit and Plotly both reach for it on first use
    for name in dir(nm):
        getattr(nm, name)
    sitemap.pages()


def _share_the_machine() -> None:
    # Visitors already keep the cores busy, and BLAS threads that compete with them stall.
    threadpool_limits(1)
    gc.freeze()  # a collection then skips the libraries' own objects
    if platform.libc_ver()[0] == "glibc":
        # Each run is a new thread. With one heap, it reuses the memory that the last one freed.
        for option, value in _HEAP_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)


@cache
def _compressed(name: str) -> bytes:
    content = get_plotlyjs().encode() if name == _PLOTLY else _SERVED[name]
    return gzip.compress(content, compresslevel=4)


def _web_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name != _PLOTLY and name not in WEB:
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Content-Encoding": "gzip"}
    kind = _MEDIA_TYPES[name.rpartition(".")[2]]
    return Response(_compressed(name), media_type=kind, headers=headers)


ROUTES = [
    Route(f"/{{base:path}}{WEB_FOLDER}/tally", Tally().respond, methods=["GET", "POST"]),
    Route(f"/{{base:path}}{WEB_FOLDER}/frame/{{page:path}}", frames.frame),
    Route(f"/{{base:path}}{WEB_FOLDER}/ahead/{{edition}}/{{page:path}}", frames.tracks),
    Route(f"/{{base:path}}{WEB_FOLDER}/{PICTURES}/{{name:path}}", pictures.respond),
    Route(f"/{{base:path}}{WEB_FOLDER}/{{name}}", _web_file),
    Route(f"/{{base:path}}{BACKUP_ADDRESS}", backup.respond, methods=["GET", "PUT"]),
]
MIDDLEWARE = [Middleware(Shell)]
