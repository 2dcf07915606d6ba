from django.conf import settings
from django.http import HttpRequest


def absolute(request: HttpRequest, path: str) -> str:
    """A link that works from anywhere."""
    return settings.LIMEN_URL + path if settings.LIMEN_URL else request.build_absolute_uri(path)
