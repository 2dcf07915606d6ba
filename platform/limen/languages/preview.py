"""For translators: every message and every report of a language, with no need to play."""

from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from limen.languages.serving import is_reviewed
from limen.languages.table import LANGUAGES
from limen.portal.views import game_or_404, render_report
from limen.runs import registry
from limen.runs.contract import Game
from limen.runs.intake import simulated_run
from limen.runs.issuing import issue
from limen.runs.models import Run
from scoring.draws import Draws


def _sample_runs(game: Game) -> list[Run]:
    ticket = issue(game, game.request_model(), get_language())
    return game.sample_runs(simulated_run(game, ticket, Draws(ticket.seed)))


@cache
def _samples_count(game: Game) -> int:
    return len(_sample_runs(game))


@require_safe
def preview(request: HttpRequest) -> HttpResponse:
    from limen.languages.listing import listing  # no other page needs the extractor or the checks

    language = LANGUAGES[get_language()]
    context = {
        "previewed": language,
        "is_reviewed": is_reviewed(language.code),
        "listing": listing(language),
        "samples": [
            (game, range(1, _samples_count(game) + 1)) for game in registry.installed().values()
        ],
    }
    return render(request, "languages/preview.html", context)


@require_safe
def sample_report(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    runs = _sample_runs(game_or_404(registry.installed(), slug))
    if not 1 <= number <= len(runs):
        raise Http404
    return render_report(request, runs[number - 1])
