import functools

import pytest

from games.split_tone import creating
from games.split_tone.api import audio
from scoring import split_tone

SECRET = bytes(range(32))


@functools.cache
def _recorded():
    key = split_tone.draw_key(SECRET)
    wav = split_tone.render_wav(key)
    return key, wav, split_tone.calibrate(wav, key)


@pytest.fixture
def create(db, monkeypatch):
    """Creates experiments that share one real recording, so that it is rendered only once."""
    key, wav, calibration = _recorded()
    audio._stored_audio.cache_clear()  # these experiments' ids and hashes repeat

    def create(slug="spring", **options):
        with monkeypatch.context() as patch:
            patch.setattr(split_tone, "draw_key", lambda _: key)
            patch.setattr(split_tone, "render_wav", lambda *_: wav)
            patch.setattr(split_tone, "calibrate", lambda *_: calibration)
            return creating.create_experiment(slug, **options)

    return create


@pytest.fixture
def experiment(create):
    return create()
