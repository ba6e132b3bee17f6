"""The routes that give a browser its screens with no Streamlit run (web/live.js)."""

import gzip
from collections.abc import Awaitable, Callable
from functools import partial

import anyio.from_thread
import anyio.to_thread
from starlette.requests import ClientDisconnect
from starlette.requests import Request as Call
from starlette.responses import Response

from .. import sitemap
from ..course import stepping
from ..dashboard import address, session
from ..dashboard.streamlit_internals import is_host_allowed
from ..frames import ahead, supply
from ..frames.packing import message
from ..ui.request import Request
from ..ui.sources import names_own_network
from ..work.waiting import Busy

_ONE_BUNDLE = anyio.Lock()  # a class waits here for it, with no thread each
_THREADS = anyio.CapacityLimiter(64)  # of their own, so that the other routes never wait for them
_STEP_THREADS = anyio.CapacityLimiter(16)  # nor a class's next step for the last one's drags
_LONGEST_TOKEN = 64
_GZIPPED = {"Content-Encoding": "gzip", "X-Content-Type-Options": "nosniff"}
_NOT_KEPT = {"Cache-Control": "no-store"}
_KEPT = {"Cache-Control": "private, max-age=86400, immutable"}


async def frame(call: Call) -> Response:
    """GET PAGE?STATE gives that screen, without the figures that the browser says it has."""
    return await _guarded(call, _frame_in_a_thread)


async def tracks(call: Call) -> Response:
    """GET EDITION/PAGE?lesson=STEP gives the screens along that step's sliders."""
    return await _guarded(call, _tracks)


async def _guarded(call: Call, respond: Callable[[Call], Awaitable[Response]]) -> Response:
    is_ours = f"/{call.path_params['base']}" == address.folder()
    if not is_ours or call.path_params["page"] not in sitemap.FOLDERS:
        return _refusal(404)
    is_foreign = call.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    if is_foreign or not is_host_allowed(call.headers.get("Host")):
        return _refusal(403)
    try:
        return await respond(call)
    except (Busy, ClientDisconnect):
        return _refusal(503)


async def _frame_in_a_thread(call: Call) -> Response:
    is_opening = stepping.is_opening(call.path_params["page"], call.query_params)
    threads = _STEP_THREADS if is_opening else _THREADS
    return await anyio.to_thread.run_sync(_frame, call, limiter=threads)


def _frame(call: Call) -> Response:
    path, state = call.path_params["page"], supply.bounded(call.query_params)
    # No cookie is read, so a request that another site causes is nobody's.
    token = call.headers.get("Netmodels-Visitor", "")[:_LONGEST_TOKEN]
    visitor = session.visitor_with(token)
    is_private = supply.needs_visitor(path, state)
    if is_private and not visitor:
        return _refusal(403)
    request = Request(
        path,
        state,
        is_held="Netmodels-Held" in call.headers,
        visitor=visitor if is_private else None,
        asker=token,  # which after a restart has no session yet
        check=partial(_stop_if_gone, call),
    )
    screen = supply.screen(request)
    known = call.headers.get("Netmodels-Figures", "").split(",")
    figures = {code: b"" if code in known else each for code, each in screen.figures.items()}
    body = gzip.compress(message(screen.head, figures), compresslevel=1)
    edition = {"Netmodels-Edition": ahead.edition()} if "lesson" in state else {}
    return Response(body, media_type="text/plain", headers=_GZIPPED | _NOT_KEPT | edition)


async def _tracks(call: Call) -> Response:
    place = stepping.current(call.path_params["page"], call.query_params)
    if not place or not stepping.stands_alone(place, {}):
        return _refusal(404)
    if call.path_params["edition"] != ahead.edition() or names_own_network(place.step.query):
        return _refusal(404)
    is_presented = call.query_params.get("present") == "1"
    if not (body := ahead.kept_bundle(place, is_presented)):
        async with _ONE_BUNDLE:
            if await call.is_disconnected():
                raise ClientDisconnect
            body = await anyio.to_thread.run_sync(
                ahead.bundle, place, is_presented, limiter=_STEP_THREADS
            )
    return Response(body, media_type="text/plain", headers=_GZIPPED | _KEPT)


def _stop_if_gone(call: Call) -> None:
    if anyio.from_thread.run(call.is_disconnected):
        raise ClientDisconnect


def _refusal(status: int) -> Response:
    return Response(status_code=status, headers=_NOT_KEPT)
