import pytest

from tests.limen.partners.calling import Caller


@pytest.fixture
def lab(db):
    return Caller("lab", name="Sleep Lab", return_url="https://lab.example.org/done?id={ref}&c=1")


@pytest.fixture
def rival(db):
    return Caller("rival")


@pytest.fixture
def archive(db):
    return Caller("archive", sees_all_runs=True)
