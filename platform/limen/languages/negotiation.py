"""Chooses among the served languages."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language_from_request, get_supported_language_variant


def closest(code: str) -> str | None:
    """The served language for a code as people spell it, if there is one."""
    try:
        return get_supported_language_variant(code.lower().replace("_", "-"))
    except LookupError:
        return None


def preferred(request: HttpRequest, asked: str | None = None) -> str:
    """The language asked for, else the best of `Accept-Language`, else English."""
    return closest(asked or "") or get_language_from_request(request) or settings.LANGUAGE_CODE
