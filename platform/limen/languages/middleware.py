from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation


class LanguageMiddleware:
    """A page is in the language of its path's prefix. The admin and the API are in English."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.served = dict(settings.LANGUAGES)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        prefix = request.path_info.lstrip("/").partition("/")[0]
        translation.activate(prefix if prefix in self.served else settings.LANGUAGE_CODE)
        return self.get_response(request)
