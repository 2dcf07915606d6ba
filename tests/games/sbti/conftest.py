import pytest

from games.sbti import shelf


@pytest.fixture(autouse=True)
def _new_process(db):
    shelf.stored_pack.cache_clear()
