"""What a partner is given of a run. The feed and every export take it from here.

What only a run's owner gets, such as a stamp's salt, is never in it.
"""

from typing import Any

from django.http import HttpRequest

from limen.partners.models import Partner
from limen.runs import registry
from limen.runs.api.bodies import run_with_result
from limen.runs.intake import as_json
from limen.runs.models import Run, Status
from limen.runs.replay import Replay
from scoring.records import Row


def _is_sealed(run: Run) -> bool:
    return registry.installed_game(run.game).is_sealed(run)


def _may_read_log(partner: Partner, run: Run) -> bool:
    return run.partner == partner.slug and not _is_sealed(run)


def entry(request: HttpRequest, partner: Partner, run: Run) -> dict[str, Any]:
    if run.status != Status.VISIBLE:
        return {"id": str(run.id), "removed": True}
    is_own = run.partner == partner.slug
    private = {
        "ref": run.ref or None,
        "duration_s": run.duration_s,
        "pointer": run.client.get("pointer"),
        "viewport": run.client.get("viewport"),
    }
    game = registry.installed_game(run.game)
    result = game.result_beside_log(run) if _may_read_log(partner, run) else game.public_result(run)
    return {
        **run_with_result(request, run, result),
        "own": is_own,
        "sealed": _is_sealed(run),
        **(private if is_own else dict.fromkeys(private)),
    }


def entry_with_log(request: HttpRequest, partner: Partner, run: Run) -> dict[str, Any]:
    shown = entry(request, partner, run)
    if _may_read_log(partner, run):
        shown |= {"stimuli": as_json(Replay(run).stimuli), "log": run.log}
    return shown


def trials(partner: Partner, run: Run) -> list[Row]:
    """Trials are the log in another form."""
    return Replay(run).trials() if _may_read_log(partner, run) else []
