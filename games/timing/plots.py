import math
from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.recall.report import PlayedRound
from limen.languages.numbers import number
from limen.portal.plots import Plot, Scale

ROW_HEIGHT = 40
LONGEST_S_DRAWN = 9  # so that one very long hold doesn't shrink the other four


def lengths(rounds: Sequence[PlayedRound]) -> SafeString:
    """Each hold laid over its interval, with the round's score beside it."""
    axis_y = ROW_HEIGHT * len(rounds)
    plot = Plot(_("Seconds"), height=axis_y + 22)
    longest_ms = max(max(played.target.ms, played.guess.ms) for played in rounds)
    end_s = min(math.ceil(longest_ms / 1000), LONGEST_S_DRAWN)
    x = Scale(0, end_s * 1000, 4, 284)
    for second in range(end_s + 1):
        plot.line((x(second * 1000), 0), (x(second * 1000), axis_y), "grid")
        plot.text((x(second * 1000), axis_y + 17), number(second))
    for index, (target, guess, result) in enumerate(rounds):
        y = ROW_HEIGHT * (index + 0.5)
        plot.box((x(0), y - 13), (x(target.ms), y + 13), "glow", rounding=5)
        plot.box((x(0), y - 4.5), (x(guess.ms), y + 4.5), "solid", rounding=3)
        if guess.ms > x.high:
            plot.path([(x.end, y - 9), (x.end + 9, y), (x.end, y + 9)], "solid", closed=True)
        plot.text((340, y + 6), number(result.score, 2), anchor="end", css="points")
    return plot.svg()
