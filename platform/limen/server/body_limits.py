"""How large a request's body may be. The limit holds on every route, before any view."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from limen.runs.api.base import MAX_BODY_BYTES, declares_more_than, too_large
from limen.runs.api.errors import problem_response

MAX_UPLOAD_BYTES = 5 * 1024 * 1024
MAX_ADMIN_BODY_BYTES = MAX_UPLOAD_BYTES + MAX_BODY_BYTES  # a file, and the form around it

View = Callable[[HttpRequest], HttpResponseBase]


def max_body_bytes(path: str) -> int:
    return MAX_ADMIN_BODY_BYTES if path.startswith("/admin/") else MAX_BODY_BYTES


def refuse_oversized(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not declares_more_than(request, max_body_bytes(request.path_info)):
            return view(request)
        if request.path_info.startswith("/admin/"):
            text = f"That is too large. An upload is at most {MAX_UPLOAD_BYTES >> 20} MB."
            return HttpResponse(text, status=413, content_type="text/plain; charset=utf-8")
        response = problem_response(too_large())
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return middleware
