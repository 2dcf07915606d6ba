"""The page where a player chooses a language."""

import unicodedata

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from limen.languages.paths import local_page, served_languages
from limen.languages.table import Language


def _plain(text: str) -> str:
    """Without case, accents or punctuation, as in picker.js: `espanol` finds Español."""
    letters = unicodedata.normalize("NFKD", text).lower()
    return "".join(letter for letter in letters if letter.isalpha())


def _words(language: Language) -> str:
    names = (language.own_name, language.name, language.code)
    return " ".join(dict.fromkeys(map(_plain, names)))


@require_safe
def picker(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")
    sought = _plain(query)
    languages = sorted(served_languages(), key=lambda language: _plain(language.own_name))
    choices = [(language, words := _words(language), sought in words) for language in languages]
    context = {
        "page": local_page(request.GET.get("next", "")),
        "query": query,
        "choices": choices,
        "any_found": any(found for _, _, found in choices),
        "current": get_language(),
    }
    return render(request, "languages/picker.html", context)
