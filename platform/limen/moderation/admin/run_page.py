import json
from typing import Any
from uuid import UUID

from csp.constants import SELF
from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.clickjacking import xframe_options_sameorigin

from limen.moderation import actions
from limen.moderation.admin.pages import show
from limen.moderation.admin.shown import ShownRun
from limen.portal.views import game_or_404
from limen.runs import registry
from limen.runs.models import Run


def _pretty(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


def run_page(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = get_object_or_404(Run.objects.defer("secret"), id=run_id)
    shown = ShownRun(run)
    raw = {}
    if shown.game and not shown.is_sealed:
        fixed = {"rules_version": run.rules_version, "seed": run.seed, "terms": run.terms}
        raw = {
            "Raw log": _pretty(run.log),
            "Result": _pretty(shown.game.result_beside_log(run)),
            "Ticket": _pretty(fixed),
        }
    return show(
        request,
        "run_page.html",
        f"Run {shown.short_id}",
        shown=shown,
        run=run,
        raw=raw,
        entries=actions.history(run).select_related("user").order_by("-id"),
    )


@xframe_options_sameorigin
@csp_replace({"frame-ancestors": [SELF]})  # type: ignore[arg-type]
def report(request: HttpRequest, run_id: UUID) -> HttpResponse:
    """The players' own report, hidden or not, for a frame that keeps its styles apart."""
    run = get_object_or_404(Run, id=run_id)
    game = game_or_404(registry.installed(), run.game)
    context = {"game": game, "run": run, "headline": game.headline(run)}
    framed = {"report_template": game.template("report.html")}
    return render(request, "moderation/report.html", context | game.report_context(run) | framed)
