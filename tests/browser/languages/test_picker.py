import pytest
from playwright.sync_api import expect

from limen.languages.table import LANGUAGES
from tests.browser.screens import inspect


@pytest.fixture(autouse=True)
def _all_served(settings):
    settings.LANGUAGES = [(code, language.name) for code, language in LANGUAGES.items()]


def test_typing_narrows_the_picker_and_a_choice_keeps_the_page(phone):
    phone.goto("/ar/privacy/?a=1")
    phone.click(".language-picker")
    inspect(phone, "picker")
    phone.fill("input[name=q]", "klingon")
    expect(phone.locator("#no-language")).to_be_visible()
    phone.fill("input[name=q]", "GERM")
    phone.locator(".language-list a:visible").click()
    assert phone.url.endswith("/de/privacy/?a=1")


def test_the_preview_fits_a_phone(phone):
    phone.goto("/ar/languages/preview/")
    inspect(phone, "preview")
