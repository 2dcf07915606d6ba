"""Whole games in real languages, at phone size, with every screen inspected."""

import pytest
from django.utils import translation
from playwright.sync_api import expect

from limen.runs import registry
from tests.browser.color.player import HastyPlayer
from tests.browser.recall.walk import inspect_every_screen
from tests.browser.screens import inspect, screen
from tests.browser.tone_deaf.player import Player
from tests.players import play

pytestmark = pytest.mark.usefixtures("shipped_languages")


@pytest.mark.parametrize(
    ("code", "direction", "start"),
    [("ar", "rtl", "ابدأ"), ("de", "ltr", "Starten"), ("ja", "ltr", "スタート")],
)
def test_a_game_is_played_through(phone, code, direction, start):
    player = HastyPlayer(phone, by_touch=True, language=code)
    expect(phone.locator("html")).to_have_attribute("dir", direction)
    expect(phone.locator("#start")).to_contain_text(start)
    inspect_every_screen(player)


@pytest.mark.parametrize("code", ["ar", "de", "ja", "hi", "ta", "am", "my"])
def test_long_words_and_tall_scripts_fit_a_phone(phone, code):
    phone.goto(f"/{code}/")
    inspect(phone, "portal")
    for slug in ("tone-deaf", "sbti"):
        phone.goto(play(slug, language=code).run.get_absolute_url())
        with translation.override(code):
            expect(phone.locator(".kicker")).to_have_text(str(registry.installed()[slug].title))
        inspect(phone, f"{slug}-report")
    player = Player(phone, by_touch=True, language=code)
    player.begin()
    player.press("[value=start]")
    player.wait_for("[value=higher]")
    inspect(phone, "tone-deaf-pitch")
    phone.evaluate("import('/static/limen/page.js').then((page) => page.show('notes'))")
    screen(phone, "notes")
    inspect(phone, "tone-deaf-notes")
