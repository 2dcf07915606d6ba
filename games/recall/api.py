"""The routes that only recall games have."""

from typing import Any

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from games.recall.rules import RecallRules
from limen.runs import registry
from limen.runs.api.base import PlayingView, read_body
from limen.runs.intake import as_json, rules_of
from limen.runs.problems import Problem, not_found, parsed
from limen.runs.tickets import read_ticket
from scoring.recall import ROUND_COUNT
from scoring.records import Record, Rejection


class RoundBody(Record):
    ticket: str
    round: int = Field(ge=0, lt=ROUND_COUNT, description="Which round, counting from 0.")
    guess: Any = Field(description="As in the game's log.")


class Rounds(PlayingView):
    def post(self, request: Request, game: str) -> Response:
        """One round's result, as the run will have it. Nothing is stored."""
        body = read_body(request, RoundBody)
        ticket = read_ticket(body.ticket, game)
        rules = rules_of(registry.installed_game(game), ticket)
        if not isinstance(rules, RecallRules):
            raise not_found("This game has no rounds.")
        guess = parsed(rules.form.guess_model, body.guess, "/guess", 422, "malformed_log")
        try:
            return Response(as_json(rules.score_round(ticket, body.round, guess)))
        except Rejection as rejection:
            raise Problem.rejected(rejection, "") from None
