from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html

from limen.partners.attribution import link_fields, named_partner, with_fields
from limen.runs.problems import Problem, parsed
from limen.runs.tickets import TicketRequest

register = template.Library()


def _fields(context: template.Context) -> dict[str, str]:
    """An error page has no request."""
    request = context.get("request")
    return link_fields(request) if request else {}


@register.simple_tag(takes_context=True)
def attributed(context: template.Context, url: str) -> str:
    """A link within the site that keeps this page's partner and ref. Never one to be shared."""
    return with_fields(str(url), _fields(context))


@register.simple_tag(takes_context=True)
def attributed_url(context: template.Context, route: str, *args: Any) -> str:
    """The same, in place of `{% url %}`."""
    return attributed(context, reverse(route, args=args))


@register.inclusion_tag("partners/intro.html", takes_context=True)
def attribution(context: template.Context) -> dict[str, Any]:
    """For the intro's form. A bad link's fields are sent too, so that its ticket is refused."""
    fields = _fields(context)
    try:
        partner = named_partner(parsed(TicketRequest, fields))
    except Problem:
        return {"fields": fields, "is_bad": True}
    return {"fields": fields, "name": partner and format_html("<bdi>{}</bdi>", partner.name)}
