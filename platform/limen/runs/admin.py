from django.contrib import admin
from django.http import HttpRequest

from limen.runs.models import Run


@admin.register(Run)
class RunAdmin(admin.ModelAdmin[Run]):
    list_display = ["id", "game", "mode", "status", "created_at", "raised_flags"]
    fields = list_display
    list_filter = ["game", "status"]
    ordering = ["-created_at"]

    @admin.display(description="flags")
    def raised_flags(self, run: Run) -> str:
        return ", ".join(run.flag_names)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Run | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Run | None = None) -> bool:
        return False
