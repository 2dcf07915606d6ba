"""A player at the shape board, who starts each round from the pose that the rules give."""

import math

from tests.browser.recall.fingers import Fingers
from tests.browser.recall.player import RecallPlayer

START_RADIUS = 0.08


def around(center, reach, degrees):
    angle = math.radians(degrees)
    return center[0] + reach * math.sin(angle), center[1] - reach * math.cos(angle)


def least_turn(target):
    return math.remainder(target["rotation"], 360 / target["sides"]) if target["sides"] else 0


class ShapePlayer(RecallPlayer):
    slug = "shape"

    def make_guess(self, target):
        if self.by_touch:
            self.pinch_to(target)
            self.press("#submit")
        else:
            self.key_to(target)
            self.page.keyboard.press("Enter")

    def key_to(self, target):
        for steps, keys in (
            ((target["x"] - 0.5) * 400, ("ArrowLeft", "ArrowRight")),
            ((target["y"] - 0.5) * 400, ("ArrowUp", "ArrowDown")),
            ((target["radius"] - START_RADIUS) * 400, ("s", "w")),
            (least_turn(target), ("a", "d")),
        ):
            tens = round(steps / 10)
            for presses, modifier in ((tens, "Shift+"), (round(steps - 10 * tens), "")):
                for _ in range(abs(presses)):
                    self.page.keyboard.press(modifier + keys[presses > 0])

    def pinch_to(self, target):
        """One gesture moves, spreads and twists two fingers."""
        center, turn = (target["x"], target["y"]), least_turn(target)
        Fingers(self.page, "#board").drag(
            [around((0.5, 0.5), START_RADIUS, degrees) for degrees in (45, 225)],
            [around(center, target["radius"], degrees + turn) for degrees in (45, 225)],
        )
