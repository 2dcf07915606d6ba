import gzip

import pytest

from limen.runs import registry
from tests.players import play

BUDGET_BYTES = 60_000


def compressed_bytes(page, path):
    """Of the page and all that it loads. `visitor` fails the test if any of it is from outside."""
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto(path, wait_until="networkidle")
    assert len(responses) > 5
    assert {response.status for response in responses} == {200}
    return sum(len(gzip.compress(response.body(), 6)) for response in responses)


@pytest.mark.usefixtures("shipped_languages")
@pytest.mark.parametrize("language", ["en", "my"])  # a Burmese letter takes three bytes
@pytest.mark.parametrize("slug", registry.installed())
def test_a_game_and_its_report_each_fit_the_budget(visitor, slug, language):
    game = compressed_bytes(visitor(), f"/{language}/{slug}/")
    report = compressed_bytes(visitor(), play(slug, language=language).run.get_absolute_url())
    print(f"{slug}, {language}: {game} bytes to play, {report} for a report")
    assert max(game, report) <= BUDGET_BYTES
