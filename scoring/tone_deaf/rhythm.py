"""Tapping back rhythms: the patterns, and how far taps are from them once tempo is taken out."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from scoring.draws import Draws
from scoring.tone_deaf.records import PatternResult, RhythmAnswer, RhythmResult, Rhythms

UNIT_MS = 250
INTERVAL_COUNTS = (3, 4, 5, 6, 7)
LONGEST_INTERVAL_UNITS = 4
REST_UNITS = 4

MAX_INTERVAL_ERROR = 0.5  # so that one stumble can't outweigh the rest of a pattern
MATCH_ERROR_PERCENT = 20
ERROR_DECIMALS = 9  # floats straddle the line between a match and none


def draw_rhythms(draws: Draws) -> Rhythms:
    return Rhythms(unit_ms=UNIT_MS, patterns=[_draw_pattern(draws, n) for n in INTERVAL_COUNTS])


def _draw_pattern(draws: Draws, interval_count: int) -> list[int]:
    """Never all equal: with tempo taken out, any steady tapping would match."""
    while True:
        pattern = [draws.whole(1, LONGEST_INTERVAL_UNITS) for _ in range(interval_count)]
        if len(set(pattern)) > 1:
            return pattern


def intervals_ms(taps_ms: Sequence[float]) -> list[float]:
    return [later - earlier for earlier, later in pairwise(taps_ms)]


def _comparable(pattern: Sequence[int], taps_ms: Sequence[float]) -> bool:
    return len(taps_ms) == len(pattern) + 1 and taps_ms[-1] > taps_ms[0]


def pattern_result(pattern: Sequence[int], taps_ms: Sequence[float], unit_ms: int) -> PatternResult:
    if not _comparable(pattern, taps_ms):
        return PatternResult(error_percent=None, matched=False, tempo_ratio=None)
    span_ms, length_units = taps_ms[-1] - taps_ms[0], sum(pattern)
    # Dividing by the span first keeps the scaled intervals finite, however short the span is.
    errors = [
        min(abs(tapped_ms / span_ms * length_units - units) / units, MAX_INTERVAL_ERROR)
        for tapped_ms, units in zip(intervals_ms(taps_ms), pattern, strict=True)
    ]
    error_percent = round(100 * fmean(errors), ERROR_DECIMALS)
    return PatternResult(
        error_percent=error_percent,
        matched=error_percent <= MATCH_ERROR_PERCENT,
        tempo_ratio=span_ms / (length_units * unit_ms),
    )


def result(rhythms: Rhythms, turns: Sequence[RhythmAnswer]) -> RhythmResult:
    patterns = [
        pattern_result(pattern, turn.taps_ms, rhythms.unit_ms)
        for pattern, turn in zip(rhythms.patterns, turns, strict=True)
    ]
    errors_percent = [each.error_percent for each in patterns if each.error_percent is not None]
    tempo_ratios = [each.tempo_ratio for each in patterns if each.tempo_ratio is not None]
    return RhythmResult(
        matched=sum(each.matched for each in patterns),
        mean_error_percent=fmean(errors_percent) if errors_percent else None,
        tempo_ratio=fmean(tempo_ratios) if tempo_ratios else None,
        patterns=patterns,
    )


def misses_ms(pattern: Sequence[int], taps_ms: Sequence[float]) -> list[float]:
    """Each tapped interval less the pattern's, at the player's own tempo.

    A script that taps perfectly misses by nothing, whatever tempo it chose.
    """
    if not _comparable(pattern, taps_ms):
        return []
    own_unit_ms = (taps_ms[-1] - taps_ms[0]) / sum(pattern)
    return [
        tapped_ms - units * own_unit_ms
        for tapped_ms, units in zip(intervals_ms(taps_ms), pattern, strict=True)
    ]
