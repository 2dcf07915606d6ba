"""A player at the pitch dial, who reads it as a screen reader would."""

import math

from scoring.pitch import RANGE_HZ
from tests.browser.recall.fingers import Fingers
from tests.browser.recall.player import RecallPlayer


class PitchPlayer(RecallPlayer):
    slug = "pitch"

    def hz(self):
        """From the slider's value in cents, which reads the same in every language."""
        cents = int(self.page.locator("#scale input").input_value())
        return self.range_hz()[0] * 2 ** (cents / 1200)

    def range_hz(self):
        return RANGE_HZ[self.page.locator("#round").get_attribute("data-difficulty")]

    def cents_to(self, hz):
        return round(1200 * math.log2(hz / self.hz()))

    def make_guess(self, target):
        (self.slide_to if self.by_touch else self.key_to)(target["hz"])
        self.press("#submit")

    def key_to(self, hz):
        for cents, keys in (
            (100, ("PageDown", "PageUp")),
            (10, ("ArrowDown", "ArrowUp")),
            (1, ("ArrowLeft", "ArrowRight")),
        ):
            presses = round(self.cents_to(hz) / cents)
            for _ in range(abs(presses)):
                self.page.keyboard.press(keys[presses > 0])

    def slide_to(self, hz):
        low_hz, high_hz = self.range_hz()
        height = math.log(hz / low_hz) / math.log(high_hz / low_hz)
        Fingers(self.page, "#rail").drag([(0.6, 0.5)], [(0.6, 1 - height)])
        wheel = Fingers(self.page, "#wheel")
        wheel.drag([(0.5, 0.5)], [(0.5, 0.5 - 2 * self.cents_to(hz) / wheel.box["height"])])
