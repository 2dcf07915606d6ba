"""A player who remembers each color well, and mixes it by touch or by keyboard."""

from tests.browser.recall.player import RecallPlayer

MOST = {"h": 360, "s": 100, "b": 100}


class ColorPlayer(RecallPlayer):
    slug = "color"

    def value(self, channel):
        return int(self.page.locator(f"#{channel} .slider").get_attribute("aria-valuenow"))

    def point(self, channel, share):
        """The place on the page that lies `share` of the track from its left end."""
        box = self.page.locator(f"#{channel} .track").bounding_box()
        return box["x"] + share * box["width"], box["y"] + box["height"] / 2

    def set_by_touch(self, channel, wanted):
        # A tap near the thumb takes hold of it, so it goes to the far end first.
        for share in (float(wanted < MOST[channel] / 2), wanted / MOST[channel]):
            self.page.touchscreen.tap(*self.point(channel, share))
        while off_by := wanted - self.value(channel):
            self.page.locator(f"#{channel}-{'more' if off_by > 0 else 'less'}").tap()

    def set_by_keys(self, channel, wanted):
        self.reach(f"#{channel} .slider")
        tens, ones = divmod(wanted - self.value(channel), 10)
        for key in ["PageUp" if tens > 0 else "PageDown"] * abs(tens) + ["ArrowUp"] * ones:
            self.page.keyboard.press(key)
        while off_by := wanted - self.value(channel):  # an end of the track held it back
            self.page.keyboard.press("ArrowUp" if off_by > 0 else "ArrowDown")

    def mix(self, color):
        for channel in MOST:
            (self.set_by_touch if self.by_touch else self.set_by_keys)(channel, color[channel])

    def make_guess(self, target):
        self.mix(target)
        self.press("#submit")


class HastyPlayer(ColorPlayer):
    """Leaves the sliders where they start."""

    def make_guess(self, target):
        self.press("#submit")
