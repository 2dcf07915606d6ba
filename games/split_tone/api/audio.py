"""The recordings: an experiment's from the database, a solo run's rendered on request."""

import threading
import weakref
from uuid import UUID

from django.db.models import BinaryField
from django.db.models.functions import Length, Substr
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from games.split_tone import solo
from games.split_tone.api.ranges import wav_response
from games.split_tone.collecting import find_experiment
from games.split_tone.models import Files
from limen.runs import limits
from limen.runs.addresses import address_hash
from limen.runs.api.base import PlayingView
from limen.runs.problems import Problem, not_found
from scoring.split_tone import WAV_BYTES, Key, wav_chunks

SOLO_PER_MINUTE = 120
RENDERS_AT_ONCE = 4  # in each process, which has twice as many threads
RENDER_WAIT_S = 0.5
SEND_WITHIN_S = 300

_render_slots = threading.BoundedSemaphore(RENDERS_AT_ONCE)

_describe_wav = extend_schema(
    parameters=[OpenApiParameter("Range", str, "header", description="Such as `bytes=0-1023`.")],
    responses={(status, "audio/wav"): OpenApiTypes.BINARY for status in (200, 206)},
)


class ExperimentAudio(PlayingView):
    @_describe_wav
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The experiment's recording, byte for byte as it is stored."""
        experiment = find_experiment(slug)
        files = Files.objects.filter(experiment=experiment)
        size = files.values_list(Length("audio"), flat=True).first()
        if not size:
            raise not_found("The experiment's recording is missing.")

        def read(part: range) -> HttpResponse:
            piece = Substr("audio", part.start + 1, len(part), output_field=BinaryField())
            return HttpResponse(files.values_list(piece, flat=True).get())

        tag = experiment.audio_sha256
        return wav_response(request, read, size, name=slug, tag=tag, cache="public")


class _Rendered(HttpResponse):
    """Keeps its slot until it has been sent, since a slow download holds a thread too."""

    def __init__(self, key: Key, part: range) -> None:
        if not _render_slots.acquire(timeout=RENDER_WAIT_S):
            detail = "The server is busy with other recordings. Ask again."
            raise Problem(503, "unavailable", detail, retry_after_s=2)
        # Runs once: on closing, or when a response that was never sent is thrown away.
        self._free_slot = weakref.finalize(self, _render_slots.release)
        super().__init__(wav_chunks(key, start=part.start, stop=part.stop))

    def close(self) -> None:
        self._free_slot()
        super().close()


class SoloAudio(PlayingView):
    @_describe_wav
    def get(self, request: Request, id: UUID, signature: str) -> HttpResponse:
        """A solo ticket's recording, at the `audio_url` of its stimuli. 120 a minute."""
        limits.spend("split-tone-solo", address_hash(request), SOLO_PER_MINUTE)
        key = solo.key_at(id, signature)
        if key is None:
            raise not_found("There is no such recording.")
        if client_socket := request.META.get("gunicorn.socket"):
            # Or a phone that has left the network would keep its slot for good.
            client_socket.settimeout(SEND_WITHIN_S)
        return wav_response(
            request,
            lambda part: _Rendered(key, part),
            WAV_BYTES,
            name=f"split-tone-{signature[:6]}",
            tag=signature,
            cache="private",
        )
