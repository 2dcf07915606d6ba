from django.utils import translation

from limen.languages.numbers import FORMATS
from limen.languages.table import LANGUAGES


def test_there_are_100_languages_each_with_its_own_name_and_number_format():
    assert len({language.own_name for language in LANGUAGES.values()}) == 100
    assert list(FORMATS) == list(LANGUAGES)


def test_django_knows_each_language_and_its_direction():
    right_to_left = set()
    for code, language in LANGUAGES.items():
        assert translation.to_locale(code) == language.locale
        with translation.override(code):
            assert translation.get_language_bidi() == translation.get_language_info(code)["bidi"]
            if translation.get_language_bidi():
                right_to_left.add(code)
    assert right_to_left == {"ar", "fa", "he", "ps", "sd", "ug", "ur"}


def test_django_names_a_language_that_it_did_not_know():
    assert translation.get_language_info("am")["name_local"] == "አማርኛ"
