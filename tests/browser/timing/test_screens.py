from tests.browser.recall.walk import inspect_every_screen
from tests.browser.screens import PHONE, every_view
from tests.browser.timing.player import TimingPlayer


@every_view
def test_every_screen_passes_inspection(visitor, device, language):
    inspect_every_screen(TimingPlayer(visitor(device), by_touch=device is PHONE, language=language))
