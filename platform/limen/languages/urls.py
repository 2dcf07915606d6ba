from django.urls import path

from limen.languages.picker import picker

page_patterns = [
    path("languages/", picker, name="languages"),
]
