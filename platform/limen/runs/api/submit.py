import time

from rest_framework.request import Request
from rest_framework.response import Response

from limen.runs import registry
from limen.runs.api.base import PlayingView, limit_storing, read_body
from limen.runs.api.bodies import SubmitBody, run_json
from limen.runs.dispatch import dispatch
from limen.runs.intake import Submission

RETRY_AFTER_S = 1


class Submit(PlayingView):
    def post(self, request: Request, game: str) -> Response:
        """Scores a log and stores the run. Sending the same again is harmless."""
        registry.installed_game(game)
        address_hash = limit_storing(request)
        body = read_body(request, SubmitBody)
        receipt = dispatch(
            Submission(
                game=game,
                ticket=body.ticket,
                log=body.log,
                client=body.client.model_dump(exclude_none=True) if body.client else {},
                address_hash=address_hash,
                received_at_s=time.time(),
            )
        )
        if receipt is None:
            headers = {"Retry-After": str(RETRY_AFTER_S)}
            return Response({"status": "queued"}, status=202, headers=headers)
        run, is_new = receipt
        return Response(run_json(request, run, for_owner=True), status=201 if is_new else 200)
