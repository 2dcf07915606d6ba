import pytest
from hypothesis import settings

from limen.runs import limits

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

pytest.register_assert_rewrite("tests.players", "tests.browser.screens")


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    limits.reset()
