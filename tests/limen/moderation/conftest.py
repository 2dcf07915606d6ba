import pytest

from limen.partners.models import Partner
from limen.runs import registry
from tests.limen.moderation.staff import make_moderator, signed_in


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def moderator():
    return signed_in(make_moderator())


@pytest.fixture
def acme():
    return Partner.objects.create(slug="acme", name="Acme")


@pytest.fixture
def color():
    return registry.installed()["color"]
