"""The same page in another language. Only the prefix differs, so no route is reversed."""

from urllib.parse import unquote

from django.conf import settings
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme

from limen.languages.table import LANGUAGES, Language


def served_languages() -> list[Language]:
    return [LANGUAGES[code] for code, _ in settings.LANGUAGES]


def without_language(path: str) -> str:
    """`/de/runs/?ref=7` gives `/runs/?ref=7`."""
    prefix, slash, rest = path[1:].partition("/")
    return f"/{rest}" if slash and prefix in LANGUAGES else path


def local_page(address: str) -> str:
    """The page at an address that anyone may have written. The portal, unless it is one of ours."""
    is_local = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    climbs = ".." in unquote(address.partition("?")[0])
    return without_language(iri_to_uri(address)) if is_local and not climbs else "/"
