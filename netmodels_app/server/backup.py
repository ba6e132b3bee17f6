"""A second copy of a student's homework, kept in their browser as a cookie (web/backup.js).

After a week without a visit, Safari clears all that a site's scripts have stored, but not the
cookies that its server set. The server only packs and unpacks the copy, and keeps nothing.
"""

import base64
import zlib

from starlette.requests import Request
from starlette.responses import Response

_COOKIE = "answers"
_NO_WORK = b'{"name":"","answers":{}}'
_LARGEST_WORK = 60_000  # bytes
_LARGEST_COOKIE = 3_600  # browsers drop one of over 4 kB, and nginx a reply with such headers
_LIFETIME_SECONDS = 365 * 24 * 60 * 60
_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


async def respond(request: Request) -> Response:
    """PUT sets the cookie to the body, and GET gives the body back."""
    if request.method != "PUT":
        work = _unpacked(request.cookies.get(_COOKIE, ""))
        return Response(work, media_type="application/json", headers=_PRIVATE)
    work = b""
    async for part in request.stream():
        work += part
        if len(work) > _LARGEST_WORK:
            return Response(status_code=413)
    packed = base64.urlsafe_b64encode(zlib.compress(work, level=9)).decode()
    if len(packed) > _LARGEST_COOKIE:
        return Response(status_code=413)
    response = Response(status_code=204)
    response.set_cookie(_COOKIE, packed, _LIFETIME_SECONDS, path=None, httponly=True)
    return response


def _unpacked(cookie: str) -> bytes:
    try:
        return zlib.decompress(base64.urlsafe_b64decode(cookie))
    except (ValueError, zlib.error):  # there is none yet, or it is damaged
        return _NO_WORK
