import pytest

from scoring.split_tone import draw_key, render_wav


@pytest.fixture(scope="session")
def key():
    return draw_key(bytes(range(32)))


@pytest.fixture(scope="session", params=["pluck", "sine"])
def timbre(request):
    return request.param


@pytest.fixture(scope="session")
def wav(key, timbre):
    return render_wav(key, timbre)
