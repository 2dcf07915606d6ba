"""The inspection that every screen passes can fail, and fails only for what a player would see."""

import pytest

from tests.browser.screens import inspect, screen

_FADED = """(opacity) => {
    const button = document.getElementById("start");
    button.style.transitionDuration = "60s";
    button.style.opacity = opacity;
    return getComputedStyle(button).opacity;
}"""


@pytest.fixture
def intro(page):
    page.goto("/en/timing/")
    screen(page, "intro")
    return page


def test_faint_text_fails_it(intro):
    intro.evaluate(_FADED, "0.2")
    with pytest.raises(AssertionError, match="color-contrast"):
        inspect(intro, "faint")


def test_a_fade_that_starts_late_is_not_caught_halfway(intro):
    inspect(intro, "timing-intro")
    assert intro.evaluate(_FADED, "0.2") == "0.2"
