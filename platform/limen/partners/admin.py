from typing import Any
from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html

from limen.partners.models import Key, KeyQuerySet, Partner


@admin.register(Partner)
class PartnerAdmin(admin.ModelAdmin[Partner]):
    list_display = ["slug", "name", "is_on", "sees_all_runs", "its_keys"]
    search_fields = ["slug", "name"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("keys")

    def get_readonly_fields(self, request: HttpRequest, obj: Partner | None = None) -> list[str]:
        return ["slug", "link", "its_keys"] if obj else []

    def get_fields(self, request: HttpRequest, obj: Partner | None = None) -> list[Any]:
        chosen = ["slug", "name", "return_url", "sees_all_runs", "is_on"]
        return [*chosen, "link", "its_keys"] if obj else chosen

    @admin.display(description="link for players")
    def link(self, partner: Partner) -> str:
        address = f"{settings.LIMEN_URL}/?partner={partner.slug}&ref=THEIR-ID"
        hint = "The same query works on any game's page."
        return format_html('<a href="{0}">{0}</a><br>{1}', address, hint)

    @admin.display(description="keys")
    def its_keys(self, partner: Partner) -> str:
        return format_html(
            '<a href="{}?{}">{} in use</a> · <a href="{}?{}">Make a key</a>',
            reverse("admin:partners_key_changelist"),
            urlencode({"partner__id__exact": partner.pk}),
            sum(key.revoked_at is None for key in partner.keys.all()),
            reverse("admin:partners_key_add"),
            urlencode({"partner": partner.pk}),
        )

    def has_delete_permission(self, request: HttpRequest, obj: Partner | None = None) -> bool:
        return False


@admin.register(Key)
class KeyAdmin(admin.ModelAdmin[Key]):
    list_display = ["prefix", "partner", "note", "created_at", "last_used_on", "revoked_at"]
    list_filter = ["partner"]
    search_fields = ["prefix", "note"]
    actions = ["revoke"]

    def get_readonly_fields(self, request: HttpRequest, obj: Key | None = None) -> list[str]:
        return ["partner", "prefix", "created_at", "last_used_on", "revoked_at"] if obj else []

    def save_model(self, request: HttpRequest, obj: Key, form: forms.Form, change: bool) -> None:
        if change:
            obj.save(update_fields=["note"])  # an open form must not undo a revocation
        else:
            obj.draw()
            obj.save()

    def response_add(
        self, request: HttpRequest, obj: Key, post_url_continue: Any = None
    ) -> HttpResponse:
        """Shows the key in this very answer: across a redirect it would have to be kept."""
        context = {**self.admin_site.each_context(request), "title": "The new key", "key": obj}
        return TemplateResponse(request, "admin/partners/key/made.html", context)

    @admin.action(description="Revoke selected keys", permissions=["change"])
    def revoke(self, request: HttpRequest, keys: KeyQuerySet) -> None:
        for key in keys.good():
            self.log_change(request, key, "Revoked.")
        self.message_user(request, f"Keys revoked: {keys.revoke()}.")

    def has_delete_permission(self, request: HttpRequest, obj: Key | None = None) -> bool:
        return False
