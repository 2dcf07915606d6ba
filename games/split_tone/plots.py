"""Scores from 0 to 10, beside what guessing would give."""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from limen.languages.numbers import number
from limen.portal.plots import Plot, Scale
from scoring.split_tone import Column, chance_distribution, least_above_chance
from scoring.split_tone.protocol import TEST_TRIALS

TOP, FLOOR, HEIGHT = 20, 128, 150
_X = Scale(-0.5, TEST_TRIALS + 0.5, 0, 340)


def _bars(plot: Plot, y: Scale, heights: Sequence[float], half_width: float, css: str) -> None:
    for score, height in enumerate(heights):
        if height:
            top = min(y(height), FLOOR - 1.5)  # rare is not the same as never
            plot.box((_X(score) - half_width, top), (_X(score) + half_width, FLOOR), css, 3)


def _against_guessing(guessers: Sequence[float], y: Scale) -> Plot:
    plot = Plot(_("Score"), HEIGHT)
    plot.line((_X.start, FLOOR), (_X.end, FLOOR), "grid")
    _bars(plot, y, guessers, 13, "glow")
    threshold = _X(least_above_chance() - 0.5)
    plot.line((threshold, 4), (threshold, FLOOR), "guide")
    for score in range(TEST_TRIALS + 1):
        plot.text((_X(score), HEIGHT - 4), number(score))
    return plot


def one_score(test_correct: int) -> SafeString:
    shares = chance_distribution()
    y = Scale(0, max(shares), FLOOR, TOP + 14)
    plot = _against_guessing(shares, y)
    plot.line((_X(test_correct), TOP - 6), (_X(test_correct), FLOOR), "trace")
    plot.dot((_X(test_correct), TOP - 6), 8, "solid")
    return plot.svg()


def guessers(column: Column) -> list[float]:
    """How many of this column's answers guessing would put at each score."""
    return [column.answers * share for share in chance_distribution()]


def column_scores(column: Column) -> SafeString:
    expected = guessers(column)
    y = Scale(0, max(1, *expected, *column.histogram), FLOOR, TOP)
    plot = _against_guessing(expected, y)
    _bars(plot, y, column.histogram, 6, "solid")
    for score, count in enumerate(column.histogram):
        if count:
            plot.text((_X(score), y(count) - 5), number(count), css="count")
    return plot.svg()
