from django.urls import path
from rest_framework.response import Response
from rest_framework.views import APIView

from tests.bench.baseline.models import Body


def _state_length(response):
    """Or the server would send it in chunks, which is slower."""
    response["Content-Length"] = len(response.content)


class Insert(APIView):
    def post(self, request, game):
        response = Response({"id": Body.objects.create(content=request.data).pk}, status=201)
        response.add_post_render_callback(_state_length)
        return response


urlpatterns = [path("api/v1/games/<slug:game>/runs/", Insert.as_view())]
