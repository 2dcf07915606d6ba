import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from limen.languages.negotiation import closest, preferred
from limen.languages.table import LANGUAGES

pytestmark = pytest.mark.usefixtures("all_served")


@pytest.mark.parametrize(
    ("code", "language"),
    [
        ("pt-BR", "pt"),
        ("PT_br.UTF-8", "pt"),
        ("es-419", "es"),
        ("zh", "zh-hans"),
        ("zh-CN", "zh-hans"),
        ("zh-SG", "zh-hans"),
        ("zh-TW", "zh-hant"),
        ("zh-HK", "zh-hant"),
        ("zh-Hans-HK", "zh-hans"),
        ("zh_Hant", "zh-hant"),
        ("no", "nb"),
        ("nn-NO", "nb"),
        ("iw", "he"),
        ("tl-PH", "fil"),
        ("in", "id"),
        ("mo", "ro"),
        ("deu", "de"),
        ("sr-Latn-RS", "sr"),
        ("ca-ES-valencia", "ca"),
        ("de-u-co-phonebk", "de"),
        ("ht-HT", "ht"),
        ("xx", None),
        ("und", None),
        ("", None),
        ("no-such-page", None),
        ("my-game", None),
        ("de\0", None),
    ],
)
def test_a_code_finds_its_language(code, language):
    assert closest(code) == language


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("fr;q=0.5, de;q=0.9", "de"),
        ("fr, de", "fr"),
        ("xx, ja;q=0.1", "ja"),
        ("de;q=0", "en"),
        ("de;q=nan, ;;, fr;q=0.2", "fr"),
        ("*", "en"),
        ("", "en"),
        ("pa-PK, ur;q=0.8", "ur"),
        ("sr-Latn", "sr"),
        ("ja-JP, en;q=0.8", "ja"),
        ("ko-KR, en;q=0.8", "ko"),
    ],
)
def test_accept_language_is_weighed(rf, header, language):
    assert preferred(rf.get("/", headers={"Accept-Language": header})) == language


def test_what_is_asked_for_beats_the_header_unless_it_is_unknown(rf):
    request = rf.get("/", headers={"Accept-Language": "de"})
    assert (preferred(request, "iw"), preferred(request, "xx")) == ("he", "de")


def test_a_language_with_no_catalog_is_passed_over(rf, catalogs):
    catalogs.serve("fr")
    assert preferred(rf.get("/", headers={"Accept-Language": "de, fr;q=0.5"})) == "fr"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text() | st.text("dezhHant-_,;q=.01 *"))
def test_any_junk_gives_a_served_language(rf, junk):
    assert preferred(rf.get("/", headers={"Accept-Language": junk}), junk) in LANGUAGES
