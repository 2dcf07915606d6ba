from django.urls import path

from games.sbti import api

api_patterns = [
    path("games/sbti/questions/", api.Questions.as_view(), name="api-sbti-questions"),
    path("runs/<uuid:id>/answers/", api.Answers.as_view(), name="api-sbti-answers"),
]
