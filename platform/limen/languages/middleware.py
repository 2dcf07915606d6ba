from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.translation.trans_real import get_languages


class LanguageMiddleware:
    """A page is in the language of its path's prefix. The admin and the API are in English."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        prefix = request.path_info.lstrip("/").partition("/")[0]
        translation.activate(prefix if prefix in get_languages() else settings.LANGUAGE_CODE)
        return self.get_response(request)
