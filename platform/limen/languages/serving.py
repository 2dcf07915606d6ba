"""Makes Django speak Limen's languages, from Limen's catalogs alone."""

from typing import Any

from django.conf.locale import LANG_INFO
from django.utils import formats
from django.utils.translation import trans_real

from limen.languages import loading
from limen.languages.catalog import REVIEW_HEADER, REVIEWED
from limen.languages.table import ENGLISH, LANGUAGES


class Translation(trans_real.DjangoTranslation):
    """Django's own would fill our gaps from the admin's catalogs, or from a parent language's.

    Their "Save" or "May" is another word than ours, and nobody has checked it in our pages.
    """

    is_reviewed = True

    def _init_translation_catalog(self) -> None:
        self._catalog = trans_real.TranslationCatalog()

    def _add_installed_apps_translations(self) -> None:
        pass

    def _add_local_translations(self) -> None:
        language = LANGUAGES.get(self.to_language())
        layers: list[Any] = loading.load(language) if language else []
        for layer in reversed(layers):
            self.merge(layer)
        # Only a catalog that some text is taken from has a say.
        shown, seen = [], {""}
        for layer in layers:
            if layer._catalog.keys() - seen:
                shown.append(layer)
                seen.update(layer._catalog)
        statuses = {layer.info().get(REVIEW_HEADER.lower()) for layer in shown or layers[:1]}
        self.is_reviewed = statuses == {REVIEWED}


def _translation(language: str) -> Translation:
    # Kept in Django's own store, which it empties when a test changes the settings.
    loaded = trans_real._translations  # type: ignore[attr-defined]
    if language not in loaded:
        loaded[language] = Translation(language)
    return loaded[language]  # type: ignore[no-any-return]


def is_reviewed(code: str) -> bool:
    """True when all that a player reads in this language was written or checked by a speaker."""
    return code == ENGLISH or _translation(code).is_reviewed


def _format_modules(lang: str | None = None) -> list[Any]:
    """Django would write a bare `{{ 33.6 }}` as 33,6 in German, in SVG and attributes too."""
    return _django_format_modules(ENGLISH)


_django_format_modules = formats.get_format_modules


def install() -> None:
    """Django has no setting for any of these."""
    for code, language in LANGUAGES.items():
        LANG_INFO[code] = {
            "code": code,
            "name": language.name,
            "name_local": language.own_name,
            "bidi": language.direction == "rtl",
        }
    trans_real.translation = _translation
    formats.get_format_modules = _format_modules
