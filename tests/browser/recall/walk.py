"""A walk through every screen of a recall game."""

from playwright.sync_api import expect

from tests.browser.screens import inspect


def inspect_every_screen(player):
    page, slug = player.page, player.slug
    inspect(page, f"{slug}-intro")
    player.start()
    player.wait_for("guess")
    inspect(page, f"{slug}-guess")
    player.guess(0)
    player.wait_for_score()
    expect(page.locator("#next")).to_be_enabled()
    inspect(page, f"{slug}-reveal")
    player.stop_at("show")
    player.press("#next")
    player.wait_for("show")
    inspect(page, f"{slug}-show")
    player.go()
    player.finish(from_round=1)
    page.locator("#report summary").first.click()
    inspect(page, f"{slug}-report")
    page.locator(".caveats a").click()
    inspect(page, f"{slug}-method")
