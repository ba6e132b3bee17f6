"""The route for the images that lessons and homework name. It serves no other file."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from netmodels.checks import InputError

from ..course import pictures
from ..homework import files
from ..material import lessons

_HEADERS = {
    "Cache-Control": "no-cache",  # so that an edited image shows after a reload
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "sandbox",  # an SVG that is opened by itself runs no script
}


def respond(request: Request) -> Response:
    name = request.path_params["name"]
    try:
        served = [*lessons.load().values(), *files.load().values()]
        if not any(name in pictures.of_lesson(lesson) for lesson in served):
            return Response(status_code=404)
        file = pictures.file_of(name)
    except InputError:
        return Response(status_code=404)
    response = StaticFiles().file_response(file, file.stat(), request.scope)
    response.headers.update(_HEADERS | {"Content-Type": pictures.MEDIA_TYPES[file.suffix.lower()]})
    return response
