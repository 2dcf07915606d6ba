from tests.browser.recall.walk import inspect_every_screen
from tests.browser.screens import PHONE, every_view
from tests.browser.shape.player import ShapePlayer


@every_view
def test_every_screen_passes_inspection(visitor, device, language):
    inspect_every_screen(ShapePlayer(visitor(device), by_touch=device is PHONE, language=language))
