from django.urls import path

from limen.partners.api import downloads, views

urlpatterns = [
    path("runs/<uuid:id>/attribution/", views.RunAttribution.as_view(), name="api-attribution"),
    path("partner/runs/", views.Feed.as_view(), name="partner-feed"),
    path("partner/runs/<uuid:id>/", views.OneRun.as_view(), name="partner-run"),
    path("partner/export/runs.csv", downloads.RunsCsv.as_view(), name="partner-runs-csv"),
    path("partner/export/trials.csv", downloads.TrialsCsv.as_view(), name="partner-trials-csv"),
    path("partner/export/runs.jsonl", downloads.RunsJsonLines.as_view(), name="partner-runs-jsonl"),
]
