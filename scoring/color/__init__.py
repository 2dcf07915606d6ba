"""Color recall: see a color, then mix it again from hue, saturation and brightness."""

from scoring.color.records import (
    ColorGuess,
    ColorLog,
    ColorResult,
    ColorRound,
    ColorStimuli,
    ColorSummary,
    ColorTarget,
)
from scoring.color.rules import FORM, round_score
from scoring.color.spaces import hsb_to_rgb

__all__ = [
    "FORM",
    "ColorGuess",
    "ColorLog",
    "ColorResult",
    "ColorRound",
    "ColorStimuli",
    "ColorSummary",
    "ColorTarget",
    "hsb_to_rgb",
    "round_score",
]
