"""The recordings: an experiment's from the database, a solo run's rendered on request."""

import threading
from functools import lru_cache
from uuid import UUID

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from games.split_tone import solo
from games.split_tone.api.ranges import wav_response
from games.split_tone.api.sending import from_memory
from games.split_tone.collecting import find_experiment
from games.split_tone.models import Files
from limen.runs import limits
from limen.runs.addresses import address_hash
from limen.runs.api.base import PlayingView
from limen.runs.problems import Problem, not_found
from scoring.split_tone import WAV_BYTES, Key, wav_chunks

SOLO_PER_MINUTE = 120
# For each process. A render takes one of its 8 threads, and a download 4 MB of its memory.
_render_slots = threading.BoundedSemaphore(4)
_download_slots = threading.BoundedSemaphore(32)

_describe_wav = extend_schema(
    parameters=[OpenApiParameter("Range", str, "header", description="Such as `bytes=0-1023`.")],
    responses={(status, "audio/wav"): OpenApiTypes.BINARY for status in (200, 206)},
)


@lru_cache(maxsize=4)
def _stored_audio(experiment_id: int, audio_sha256: str, state: str) -> memoryview:
    """One copy serves every download. The reveal reads it afresh, so a void one shows its flaw."""
    audio = Files.objects.filter(pk=experiment_id).values_list("audio", flat=True).first()
    if not audio:
        raise not_found("The experiment's recording is missing.")
    return memoryview(audio)


class ExperimentAudio(PlayingView):
    @_describe_wav
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """The experiment's recording, byte for byte as it is stored."""
        experiment = find_experiment(slug)
        audio = _stored_audio(experiment.pk, experiment.audio_sha256, experiment.state)
        return wav_response(
            request,
            lambda part: from_memory(audio[part.start : part.stop]),
            len(audio),
            name=slug,
            tag=f"{experiment.audio_sha256}-{experiment.state}",
            cache="public",
        )


def _take(slots: threading.BoundedSemaphore) -> None:
    """Never waits, since waiting would take a thread too."""
    if not slots.acquire(blocking=False):
        detail = "The server is busy with other recordings. Ask again."
        raise Problem(503, "unavailable", detail, retry_after_s=1)


def _rendered(key: Key, part: range) -> HttpResponseBase:
    _take(_download_slots)
    try:
        _take(_render_slots)
        try:
            audio = b"".join(wav_chunks(key, start=part.start, stop=part.stop))
        finally:
            _render_slots.release()
    except BaseException:
        _download_slots.release()
        raise
    return from_memory(memoryview(audio), on_done=_download_slots.release)


class SoloAudio(PlayingView):
    @_describe_wav
    def get(self, request: Request, id: UUID, signature: str) -> HttpResponseBase:
        """A solo ticket's recording, at the `audio_url` of its stimuli. 120 a minute."""
        limits.spend("split-tone-solo", address_hash(request), SOLO_PER_MINUTE)
        key = solo.key_at(id, signature)
        if key is None:
            raise not_found("There is no such recording.")
        return wav_response(
            request,
            lambda part: _rendered(key, part),
            WAV_BYTES,
            name=f"split-tone-{signature[:6]}",
            tag=signature,
            cache="private",
        )
