"""A place in the admin that has only its own pages, and none of Django's forms."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, path


class Page(NamedTuple):
    route: str
    name: str
    """Django's menu and history link to `changelist` and `change`."""
    view: Callable[..., HttpResponseBase]
    permissions: list[str]


class PagesAdmin(admin.ModelAdmin[Any]):
    pages: ClassVar[list[Page]]

    def get_urls(self) -> list[URLPattern]:
        return [
            path(
                page.route,
                self.admin_site.admin_view(
                    permission_required(page.permissions, raise_exception=True)(page.view)
                ),
                name=f"{self.opts.app_label}_{self.opts.model_name}_{page.name}",
            )
            for page in self.pages
        ]


def show(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    frame = admin.site.each_context(request)
    return TemplateResponse(request, f"moderation/{template}", frame | {"title": title} | context)
