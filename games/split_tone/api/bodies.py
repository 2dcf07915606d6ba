"""The JSON that the experiments' routes give. Addresses in it are paths on this site."""

from datetime import datetime

from pydantic import Field

from games.split_tone.models import Experiment, State
from games.split_tone.stamps import Stamp
from scoring.records import Record
from scoring.split_tone import Calibration, Columns, Generator, TrialTiming


class LeftOut(Record):
    """How many answers were in neither column at the reveal."""

    repeat: int = Field(description="Not their visitor's first.")
    hidden: int = Field(description="Hidden by a moderator.")
    erased: int = Field(description="Erased by their owners.")


class ExperimentSummary(Record):
    slug: str
    state: State = Field(description="`open` until the reveal, even past the closing time.")
    is_collecting: bool = Field(description="Whether it takes answers now.")
    created_at: datetime
    closes_at: datetime
    revealed_at: datetime | None
    revealed_early: bool = Field(description="Whether the reveal came before the closing time.")


class ExperimentBody(ExperimentSummary):
    audio_url: str = Field(description="The WAV file. It answers `Range` requests.")
    audio_sha256: str
    key_url: str | None = Field(description="Null while the experiment is open.")
    key_sha256: str
    timing: list[TrialTiming]
    generator: Generator
    calibration: Calibration
    rules: list[str] = Field(description="As preregistered, in English.")
    stamps_url: str
    void_cause: str = Field(description="Empty unless the experiment is void.")
    results: Columns | None = Field(description="Frozen at the reveal. Null before, and if void.")
    left_out: LeftOut | None = Field(description="Null whenever `results` is.")


class StampsBody(Record):
    count: int = Field(description="Of all the experiment's stamps.")
    results: list[Stamp] = Field(description="In the order of the hashes.")
    next: str | None = Field(description="The next page, if there is one.")


def described(model: type[Record], experiment: Experiment) -> dict[str, object]:
    """Only the fields that `model` names."""
    body = model.model_validate(experiment, from_attributes=True, strict=False)
    return body.model_dump(mode="json")
