from django.urls import path

from games.recall import api

api_patterns = [
    path("games/<slug:game>/rounds/", api.Rounds.as_view(), name="api-rounds"),
]
