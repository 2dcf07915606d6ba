"""The JSON that the playing routes take and give."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import get_language
from pydantic import Field

from limen.runs import registry
from limen.runs.client import Client
from limen.runs.contract import Game
from limen.runs.links import absolute
from limen.runs.models import Run
from scoring.records import Record, Text


class SubmitBody(Record):
    ticket: str
    log: Any
    client: Client | None = None


class NameBody(Record):
    name: Text | None = Field(description="Up to 24 characters. Null or empty removes it.")


def game_json(game: Game) -> dict[str, Any]:
    return {
        "slug": game.slug,
        "title": str(game.title),
        "instructions": str(game.instructions),
        "disclaimer": game.disclaimer,
        "modes": game.modes,
        "difficulties": game.difficulties,
        "minutes": game.minutes,
        "needs_sound": game.needs_sound,
        "language": get_language(),
    }


def run_json(request: HttpRequest, run: Run, *, for_owner: bool = False) -> dict[str, Any]:
    game = registry.installed_game(run.game)
    return {
        "id": str(run.id),
        "game": run.game,
        "mode": run.mode,
        "difficulty": run.difficulty or None,
        "rules_version": run.rules_version,
        "language": run.language,
        "name": run.name or None,
        "created_at": run.created_at.strftime("%Y-%m-%dT%H:%M:%S.%fZ"),
        "url": absolute(request, run.get_absolute_url()),
        "figure": game.figure(run),
        "result": game.owner_result(run) if for_owner else game.public_result(run),
    }
