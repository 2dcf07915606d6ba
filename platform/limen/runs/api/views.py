from uuid import UUID

from django.utils import translation
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from limen.languages.negotiation import preferred
from limen.moderation.notices import for_reader
from limen.runs import registry
from limen.runs.api.base import PlayingView, check_owner, limit_storing, read_body, visible_run
from limen.runs.api.bodies import (
    GameList,
    IssuedTicket,
    NameBody,
    RunBody,
    TicketOptions,
    game_json,
    run_json,
    ticket_header,
)
from limen.runs.erasing import erase
from limen.runs.intake import as_json
from limen.runs.issuing import issue
from limen.runs.models import Run, Status
from limen.runs.names import clean_name
from limen.runs.problems import not_found


class Games(PlayingView):
    @extend_schema(
        parameters=[OpenApiParameter("lang", description="Else `Accept-Language` decides.")],
        responses=GameList,
    )
    def get(self, request: Request) -> Response:
        """The games that are on."""
        with translation.override(language := preferred(request, request.GET.get("lang"))):
            playable = registry.playable()
            notices = for_reader(playable)
            games = [game_json(game, notices.get(slug)) for slug, game in playable.items()]
        return Response(games, headers={"Content-Language": language, "Vary": "Accept-Language"})


class Tickets(PlayingView):
    @extend_schema(request=TicketOptions, responses={201: IssuedTicket})
    def post(self, request: Request, game: str) -> Response:
        """A signed ticket and its stimuli. Nothing is stored."""
        chosen = registry.playable_game(game)
        asked = read_body(request, chosen.request_model)
        ticket = issue(chosen, asked, preferred(request, asked.language))
        stimuli = chosen.rules[ticket.rules_version].stimuli(ticket)
        body = {
            "ticket": ticket.signed(),
            "run_id": str(ticket.run_id),
            "mode": ticket.mode,
            "difficulty": ticket.difficulty,
            "stimuli": as_json(stimuli),
        }
        return Response(body, status=201)


class OneRun(PlayingView):
    @extend_schema(parameters=[ticket_header(required=False)], responses=RunBody)
    def get(self, request: Request, id: UUID) -> Response:
        """A run. With `Limen-Ticket`, also what is its owner's alone."""
        run = visible_run(id)
        if for_owner := "Limen-Ticket" in request.headers:
            check_owner(request, id)
        return Response(run_json(request, run, for_owner=for_owner))

    @extend_schema(parameters=[ticket_header(required=True)], request=NameBody, responses=RunBody)
    def patch(self, request: Request, id: UUID) -> Response:
        """Sets the name that boards show."""
        limit_storing(request)
        run = visible_run(id)
        check_owner(request, id)
        if not run.change(name=clean_name(read_body(request, NameBody).name or "")):
            raise not_found("There is no such run.")
        return Response(run_json(request, run, for_owner=True))

    @extend_schema(
        parameters=[ticket_header(required=True)],
        responses={204: OpenApiResponse(description="Erased.")},
    )
    def delete(self, request: Request, id: UUID) -> Response:
        """Erases a run for good. Its owner may do so even while it is hidden."""
        limit_storing(request)
        run = Run.objects.filter(id=id).exclude(status=Status.ERASED).first()
        if run is None:
            raise not_found("There is no such run.")
        check_owner(request, id)
        erase(run)
        return Response(status=204)
