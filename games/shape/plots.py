from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.recall.report import PlayedRound
from limen.languages.numbers import percent
from limen.portal.plots import Plot
from scoring.shape import vertices

SIDE = 100


def overlay(played: PlayedRound) -> SafeString:
    """The whole board, with the guess laid over its target."""
    target, guess, result = played
    # Translators: How much of two shapes lies on top of each other.
    label = _("Overlap: %(percent)s") % {"percent": percent(result.overlap)}
    plot = Plot(label, height=SIDE, width=SIDE)
    for pose, css in ((target, "glow"), (guess, "trace")):
        if target.kind == "circle":
            plot.dot((pose.x * SIDE, pose.y * SIDE), pose.radius * SIDE, css)
        else:
            plot.path([(x * SIDE, y * SIDE) for x, y in vertices(target, pose)], css, closed=True)
    return plot.svg()
