from django.db import connection
from rest_framework.request import Request
from rest_framework.response import Response

from limen.runs.api.base import PlayingView


class Health(PlayingView):
    def get(self, request: Request) -> Response:
        """200 when the database answers."""
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        return Response({"status": "ok"})
