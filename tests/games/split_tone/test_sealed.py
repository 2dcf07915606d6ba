"""Before the reveal, no page, route, export or admin screen gives a secret away.

Routes come from the URLconf and models from the admin site, so new ones are covered as they come.
"""

import html
import io
import itertools
import re

import pytest
from django.contrib import admin
from django.contrib.admin.utils import quote
from django.core.management import call_command
from django.urls import URLResolver, get_resolver, reverse

from games.split_tone.models import Answer, Files
from games.split_tone.revealing import reveal
from games.split_tone.rules import stamp_salt
from limen.runs.models import Status
from tests.games.split_tone.answers import answer, key_of, right_letters

SOMEONES_LETTERS = "CABBCAACBBBAC"
PARAMETER = re.compile(r"<(?:(\w+):)?\w+>")


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def addresses(experiment, runs):
    """Every route, with each value that could lead to the experiment or to its runs."""
    words = ["split-tone", experiment.slug]
    numbers = sorted({str(experiment.pk), "0", "1", "2"})
    values = {"uuid": [str(run.id) for run in runs], "int": numbers, "path": numbers}
    for route in routes(get_resolver().url_patterns):
        if "(?" in route or route.startswith("admin/r/"):
            continue  # redirects, and the apps' indexes, which are added below
        choices = [values.get(kind, words) for kind in PARAMETER.findall(route)]
        for chosen in itertools.product(*choices):
            yield "/" + PARAMETER.sub("{}", route).format(*chosen)
    for model, screens in admin.site._registry.items():
        yield reverse("admin:app_list", args=[model._meta.app_label])
        folder = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        own = routes(screens.get_urls(), folder)
        for route, pk in itertools.product(own, model.objects.values_list("pk", flat=True)):
            yield PARAMETER.sub(str(quote(pk)), route)


def spelled(letters):
    """In a row, with anything but other letters between them."""
    return r"(?i)" + r"(?:[^a-z]|\\n){0,12}".join(letters)


@pytest.fixture
def crawl(experiment, admin_client):
    """Gives, for each kind of secret, the addresses at which it shows."""
    printed = io.StringIO()
    call_command("add_partner", "lab", "--all-runs", stdout=printed)
    as_partner = {"Authorization": f"Bearer {printed.getvalue().split()[-1]}"}
    sent = [
        answer(experiment, right_letters(experiment), "instrument", partner="lab", ref="r1"),
        answer(experiment, SOMEONES_LETTERS, visitor="v"),
        answer(experiment, SOMEONES_LETTERS, partner="lab"),
    ]
    sent[2].run.change(status=Status.HIDDEN)
    runs, key = [each.run for each in sent], key_of(experiment)
    note_hz = key["trials"][5]["melodies"][0]["notes_hz"][1]
    secrets = {
        "key": spelled(key["test"]),
        "key's salt": key["salt"],
        "a note": f"{note_hz:.3f}|{str(note_hz)[:8]}".replace(".", "[.]"),
        "letters": spelled(SOMEONES_LETTERS[3:]),
        "a stamp's salt": "|".join(stamp_salt(run.secret) for run in runs),
        "a ticket's secret": "|".join(run.secret for run in runs),
        "score": r'10 of 10|test_correct"?\s*:?\s*10\b|1\.69\d*e-0?5',
        "a trial's row": r"(?i)\binstrument\W+[ABC]\W+[ABC]\W+true",
    }

    def crawl():
        found, opened = {name: set() for name in secrets}, set()
        for url in set(addresses(experiment, runs)):
            response = admin_client.get(url, headers=as_partner)
            content = response.getvalue()
            assert response.status_code < 500, url
            if response.status_code != 200:
                continue
            opened.add(url)
            if response["Content-Type"] == "audio/wav":
                continue
            raw = content.decode(errors="replace")
            text = html.unescape(f"{raw} {re.sub('<[^>]*>', ' ', raw)}")
            for name, pattern in secrets.items():
                if re.search(pattern, " ".join(text.split())):
                    found[name].add(url)
        return {name: urls for name, urls in found.items() if urls}, opened

    crawl.runs = runs
    return crawl


def test_nothing_gives_away_the_key_a_score_or_anyones_letters(crawl, experiment):
    found, opened = crawl()
    assert found == {}
    first = crawl.runs[0].id
    assert opened >= {
        f"/admin/runs/run/{first}/change/",
        f"/admin/split_tone/experiment/{experiment.pk}/change/",
        f"/api/v1/partner/runs/{first}/",
        "/api/v1/partner/export/trials.csv",
        "/api/v1/experiments/spring/stamps/",
        f"/en/runs/{first}/",
        "/en/split-tone/experiments/spring/",
    }


def test_the_same_search_finds_them_after_the_reveal(crawl, experiment):
    reveal(experiment)
    found, _ = crawl()
    assert "/api/v1/partner/export/trials.csv" in found["a trial's row"]
    assert f"/en/runs/{crawl.runs[0].id}/" in found["score"]
    assert set(found) >= {"key", "key's salt", "a note", "letters", "a stamp's salt"}


def test_the_files_and_the_answers_have_no_admin_screen():
    assert not {Files, Answer} & set(admin.site._registry)
