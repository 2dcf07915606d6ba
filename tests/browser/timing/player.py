"""A player at the timing button. Presses carry their own times, so load can't spoil them."""

import time
from functools import cached_property

from tests.browser.recall.fingers import Fingers
from tests.browser.recall.player import RecallPlayer
from tests.browser.screens import pause


class TimingPlayer(RecallPlayer):
    slug = "timing"

    @cached_property
    def fingers(self):
        return Fingers(self.page, "#hold")

    def send(self, is_down, at_s):
        if self.by_touch:
            kind, points = ("Start", [(0.5, 0.5)]) if is_down else ("End", [])
            return self.fingers.send(kind, points, timestamp=at_s)
        kind = "keyDown" if is_down else "keyUp"
        event = {"type": kind, "key": " ", "code": "Space", "timestamp": at_s}
        return self.fingers.devtools.send("Input.dispatchKeyEvent", event)

    def hold(self, ms):
        now_s = time.time()
        pause(self.page)  # or the hastened clock could reach its 30 s between the two events
        self.send(True, now_s)
        self.send(False, now_s + ms / 1000)  # a time before the page loaded would be held at 0
        self.go()

    def make_guess(self, target):
        self.hold(target["ms"] * 1.05)
