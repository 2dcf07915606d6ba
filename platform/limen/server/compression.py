from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressText(GZipMiddleware):
    """Gzips whole text downloads only: audio gains nothing, and a byte range would break."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        kind = response.get("Content-Type", "")
        is_text = kind.startswith("text/") or any(part in kind for part in ("json", "svg"))
        if request.method == "GET" and response.status_code == 200 and is_text:
            return super().process_response(request, response)
        return response
