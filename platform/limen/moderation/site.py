"""The admin's frame: its menu, its front page and its login."""

from functools import partial
from typing import Any, NamedTuple

from axes.middleware import AxesMiddleware
from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.decorators import method_decorator

from limen.moderation import overview

# Whatever other apps register goes between the two.
MENU_START = {"Run": "Runs", "BlockedName": "Names", "GameSwitch": "Games", "Notice": "Notices"}
MENU_END = {"User": "Users", "Group": "Groups", "LogEntry": "History"}


class MenuItem(NamedTuple):
    title: str
    url: str
    is_current: bool


def _menu(app_list: list[dict[str, Any]], path: str) -> list[MenuItem]:
    models = {
        model["object_name"]: model
        for app in app_list
        for model in app["models"]
        if model["admin_url"]
    }
    others = {name: models[name]["name"] for name in models if name not in MENU_START | MENU_END}
    front = reverse("admin:index")
    menu = [MenuItem("Overview", front, path == front)]
    for name, title in (MENU_START | others | MENU_END).items():
        if name in models:
            url = models[name]["admin_url"]
            menu.append(MenuItem(title, url, path.startswith(url)))
    return menu


class LimenSite(admin.AdminSite):
    site_title = site_header = "Limen admin"
    index_title = "Overview"
    index_template = "moderation/overview.html"
    enable_nav_sidebar = False

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        return context | {"menu": _menu(context["available_apps"], request.path)}

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        figures = overview.context() if request.user.has_perm("runs.view_run") else {}
        return super().index(request, figures | (extra_context or {}))

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Axes' middleware wraps this one view, so that players' requests never pass through it."""
        throttled = AxesMiddleware(partial(super().login, extra_context=extra_context))
        response: HttpResponse = throttled(request)
        return response
