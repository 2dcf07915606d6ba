"""What color recall's stimuli, log and result hold."""

from typing import Annotated, Literal

from pydantic import Field

from scoring.recall import Guess, LeanInterval, Log, Result, Round, Stimuli
from scoring.records import Record

Rgb = Annotated[list[int], Field(min_length=3, max_length=3)]
ColorLean = Literal["duller", "more_vivid"]


class ColorTarget(Record):
    """A color to remember. A drawn one has s and b of 15 or more; a pinned one need not."""

    h: int = Field(ge=0, le=360, description="Hue, in whole degrees, 0–360.")
    s: int = Field(ge=0, le=100, description="Saturation, in whole percent, 0–100.")
    b: int = Field(ge=0, le=100, description="Brightness, in whole percent, 0–100.")


class ColorGuess(Guess):
    """Where the player left the three sliders."""

    h: float = Field(description="Hue, in degrees, 0–360.")
    s: float = Field(description="Saturation, in percent, 0–100.")
    b: float = Field(description="Brightness, in percent, 0–100.")


class ColorRound(Round):
    """How far a guess is from its color."""

    delta_e: float = Field(description="CIEDE2000 difference; about 1 is just visible.")
    hue_drift: float = Field(description="Hue error in degrees, −180 to 180; 0 for a gray target.")
    saturation_drift: float = Field(description="Saturation error, in percentage points.")
    brightness_drift: float = Field(description="Brightness error, in percentage points.")
    target_rgb: Rgb = Field(description="The target's sRGB red, green and blue, each 0–255.")
    guess_rgb: Rgb = Field(description="The guess's sRGB red, green and blue, each 0–255.")


class ColorSummary(Record):
    """Accuracy, consistency and lean over five colors."""

    mean_delta_e: float = Field(description="Mean CIEDE2000 difference.")
    delta_e_sd: float = Field(description="Sample SD of the CIEDE2000 differences: consistency.")
    mean_hue_drift: float = Field(description="Mean signed hue error, in degrees.")
    mean_saturation_drift: float = Field(description="Mean saturation error, in percentage points.")
    mean_brightness_drift: float = Field(description="Mean brightness error, in percentage points.")
    lean_interval: LeanInterval = Field(
        description="90% t-interval of mean_saturation_drift, in percentage points."
    )
    lean: ColorLean | None = Field(description="Null unless lean_interval leaves out zero.")


class ColorStimuli(Stimuli[ColorTarget]):
    """The five colors of a run."""


class ColorLog(Log[ColorGuess]):
    """The five colors that the player mixed."""


class ColorResult(Result[ColorRound, ColorSummary]):
    """A scored run of color recall."""
