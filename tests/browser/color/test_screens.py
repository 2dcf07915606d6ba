from playwright.sync_api import expect

from tests.browser.color.player import ColorPlayer, HastyPlayer
from tests.browser.screens import every_view, inspect
from tests.players import play


@every_view
def test_every_screen_passes_inspection(visitor, device, language):
    for seed, name in enumerate(["Ana", "", "W" * 24]):
        play("color", seed, mode="daily").set_name(name)
    page = visitor(device)
    player = HastyPlayer(page, language=language)
    inspect(page, "color-intro")
    page.locator(".other-mode a").click()
    inspect(page, "color-daily")
    player.stop_at("ready")
    player.start()
    player.wait_for("ready")
    inspect(page, "color-ready")
    player.stop_at("show")
    player.go()
    player.wait_for("show")
    inspect(page, "color-show")
    player.go()
    player.wait_for("guess")
    ColorPlayer.mix(player, player.targets[0] | {"s": 60})
    inspect(page, "color-guess")
    player.guess(0)
    player.wait_for_score()
    expect(page.locator("#next")).to_be_enabled()
    inspect(page, "color-reveal")
    player.press("#next")
    player.finish(from_round=1)
    page.locator("#name").fill("Bo")
    page.evaluate("() => { navigator.share = async ({ url }) => { window.shared = url; }; }")
    page.locator("#challenge").click()
    expect(page.locator("#boards table")).to_have_count(2)
    page.locator("summary").click()
    inspect(page, "color-report")
    page.goto(f"/{language}/challenges/{page.evaluate('shared').split('/')[-2]}/")
    inspect(page, "color-challenge")
    page.goto(f"/{language}/color/method/")
    inspect(page, "color-method")
