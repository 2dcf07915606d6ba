from typing import Any

from django import template

from limen.moderation.notices import for_reader

register = template.Library()


@register.inclusion_tag("moderation/notice.html")
def notice(place: str) -> dict[str, Any]:
    """What an admin has written for a game's slug, or for "privacy"."""
    return {"notice": for_reader([place]).get(place)}
