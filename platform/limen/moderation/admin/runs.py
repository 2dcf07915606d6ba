from django.contrib import admin

from limen.moderation.admin import run_actions, run_list, run_page
from limen.moderation.admin.pages import Page, PagesAdmin
from limen.runs.models import Run

VIEW = "runs.view_run"


@admin.register(Run)
class RunAdmin(PagesAdmin):
    """There is no form for a run, so not even a superuser can edit a log or a score."""

    pages = [
        Page("", "changelist", run_list.run_list, [VIEW]),
        Page("hide/", "hide", run_actions.hide, [VIEW, "runs.hide_run"]),
        Page("restore/", "restore", run_actions.restore, [VIEW, "runs.hide_run"]),
        Page("<uuid:run_id>/change/", "change", run_page.run_page, [VIEW]),
        Page("<uuid:run_id>/report/", "report", run_page.report, [VIEW]),
        Page("<uuid:run_id>/erase/", "erase", run_actions.erase, [VIEW, "runs.erase_run"]),
    ]
