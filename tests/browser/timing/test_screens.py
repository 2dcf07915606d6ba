import pytest

from tests.browser.recall.walk import inspect_every_screen
from tests.browser.screens import DESKTOP, PHONE
from tests.browser.timing.player import TimingPlayer


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_every_screen_passes_inspection(visitor, device, language="en"):
    inspect_every_screen(TimingPlayer(visitor(device), by_touch=device is PHONE, language=language))
