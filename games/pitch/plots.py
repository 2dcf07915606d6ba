from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.recall.report import PlayedRound
from limen.languages.numbers import number
from limen.portal.plots import Plot, Scale

SEMITONE_CENTS = 100
MOST_CENTS_DRAWN = 400  # so that one wrong octave doesn't flatten the other four


def errors(rounds: Sequence[PlayedRound]) -> SafeString:
    """Each guess above or below its tone, with the round's score underneath."""
    plot = Plot(_("Error in cents"), height=236)
    errors_cents = [played.result.cents for played in rounds]
    reach_cents = min(max(SEMITONE_CENTS, *map(abs, errors_cents)), MOST_CENTS_DRAWN)
    x = Scale(0, len(rounds) - 1, 34, 306)
    y = Scale(-reach_cents, reach_cents, 178, 26)
    for cents in (-SEMITONE_CENTS, SEMITONE_CENTS):
        plot.line((4, y(cents)), (336, y(cents)), "guide")
    for index, (played, cents) in enumerate(zip(rounds, errors_cents, strict=True)):
        plot.box((x(index) - 26, y(0) - 5), (x(index) + 26, y(0) + 5), "glow", rounding=5)
        plot.line((x(index), y(0)), (x(index), y(cents)), "trace")
        plot.dot((x(index), y(cents)), 7, "solid")
        label_y = y(cents) + (-13 if cents >= 0 else 22)
        plot.text((x(index), label_y), number(cents, signed=True), css="tick cents")
        plot.text((x(index), 230), number(played.result.score, 2), css="points")
    return plot.svg()
