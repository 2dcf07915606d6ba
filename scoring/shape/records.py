"""What shape recall's stimuli, log and result hold."""

from typing import Literal

from pydantic import Field

from scoring.recall import Guess, LeanInterval, Log, Result, Round, Stimuli
from scoring.records import Record

Kind = Literal["circle", "polygon", "star"]


class Pose(Record):
    """Where a shape lies on the board, a unit square with y pointing down."""

    x: float = Field(description="The center, in board widths from the left, 0–1.")
    y: float = Field(description="The center, in board widths from the top, 0–1.")
    radius: float = Field(description="From the center to a vertex, in board widths, 0.02–0.5.")
    rotation: float = Field(description="Degrees clockwise, with a vertex straight up at 0.")


class ShapeTarget(Pose):
    """A shape to remember."""

    kind: Kind = Field(description="A circle, a regular polygon or a star.")
    sides: int = Field(ge=0, description="A polygon's sides or a star's points; 0 for a circle.")


class ShapeGuess(Pose, Guess):
    """Where the player left a shape of the target's kind."""


class ShapeRound(Round):
    """How far a guess is from its shape."""

    overlap: float = Field(description="Grid cells in both shapes over cells in either, 0–1.")
    center_drift: float = Field(description="Distance between the centers, in board widths.")
    scale_drift: float = Field(description="Radius ratio minus 1; positive is larger.")
    rotation_drift: float = Field(
        description="Rotation error in degrees clockwise, within ±180/sides; 0 for a circle."
    )


class ShapeSummary(Record):
    """Accuracy and lean over five shapes."""

    mean_overlap: float = Field(description="Mean overlap, 0–1.")
    mean_center_drift: float = Field(description="Mean distance between centers, in board widths.")
    mean_scale_drift: float = Field(description="Mean radius ratio minus 1; positive is larger.")
    mean_rotation_drift: float = Field(
        description="Mean signed rotation error in degrees clockwise, the circle's 0 included."
    )
    lean_interval: LeanInterval = Field(
        description="90% t-interval of mean_scale_drift, as a fraction of the radius."
    )
    lean: Literal["smaller", "larger"] | None = Field(
        description="Null unless lean_interval leaves out zero."
    )


class ShapeStimuli(Stimuli[ShapeTarget]):
    """The five shapes of a run."""


class ShapeLog(Log[ShapeGuess]):
    """The five shapes that the player placed."""


class ShapeResult(Result[ShapeRound, ShapeSummary]):
    """A scored run of shape recall."""
