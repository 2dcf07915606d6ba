"""Whom a link or a ticket names as the partner that gets the result."""

from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import regex
from django.http import HttpRequest, QueryDict

from limen.partners.models import SLUG, Partner
from limen.runs.problems import bad_request
from limen.runs.tickets import TicketRequest

FIELDS = ("partner", "ref")


def named_partner(asked: TicketRequest) -> Partner | None:
    """Raises a 400 rather than let a run that was meant for a partner go to nobody."""
    if not asked.partner:
        if asked.ref:
            raise bad_request("A ref needs a partner.", "/ref")
        return None
    if regex.search(r"\p{Cc}", asked.ref or ""):
        raise bad_request("A ref can't hold control characters.", "/ref")
    known = Partner.objects.filter(slug=asked.partner, is_on=True)
    partner = known.first() if SLUG.match(asked.partner) else None
    if partner is None:
        raise bad_request(f"This site has no partner {asked.partner!r}.", "/partner")
    return partner


def check_request(request: TicketRequest, **signal: Any) -> None:
    named_partner(request)


def link_fields(request: HttpRequest) -> dict[str, str]:
    """The attribution in a page's address, or in that of the page that it will go on to."""
    query = request.GET
    if not any(name in query for name in FIELDS):
        query = QueryDict(query.get("next", "").partition("?")[2])
    return {name: value for name in FIELDS if (value := query.get(name))}


def with_fields(url: str, fields: dict[str, str]) -> str:
    if not fields:
        return url
    parts = urlsplit(url)
    others = [pair for pair in parse_qsl(parts.query) if pair[0] not in FIELDS]
    return parts._replace(query=urlencode([*others, *fields.items()])).geturl()
