import time

from rest_framework.request import Request
from rest_framework.response import Response

from limen.runs import registry
from limen.runs.api.base import PlayingView, limit_storing, read_body
from limen.runs.api.bodies import SubmitBody, run_json
from limen.runs.intake import Submission
from limen.runs.tasks import store_run


class Submit(PlayingView):
    def post(self, request: Request, game: str) -> Response:
        """Scores a log and stores the run. Sending the same again is harmless."""
        registry.installed_game(game)
        address_hash = limit_storing(request)
        body = read_body(request, SubmitBody)
        run, is_new = store_run(
            Submission(
                game=game,
                ticket=body.ticket,
                log=body.log,
                client=body.client.model_dump(exclude_none=True) if body.client else {},
                address_hash=address_hash,
                received_at_s=time.time(),
            )
        )
        return Response(run_json(request, run, for_owner=True), status=201 if is_new else 200)
