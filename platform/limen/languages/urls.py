from django.urls import path

from limen.languages.picker import picker
from limen.languages.preview import preview, sample_report

page_patterns = [
    path("languages/", picker, name="languages"),
    path("languages/preview/", preview, name="preview"),
    path("languages/preview/<slug:slug>/<int:number>/", sample_report, name="sample-report"),
]
