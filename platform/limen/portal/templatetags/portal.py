from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from limen.runs import registry
from limen.runs.contract import Game
from limen.runs.links import absolute

register = template.Library()


@register.simple_tag
def drawing(game: Game) -> SafeString:
    return render_to_string(game.template("drawing.svg"))


@register.simple_tag(takes_context=True)
def game_hues(context: template.Context) -> SafeString:
    """Gives `data-game="slug"` that game's color."""
    hues = ((slug, str(game.hue)) for slug, game in registry.installed().items())
    rules = format_html_join("", "[data-game={}]{{--hue:{}}}", hues)
    return format_html('<style nonce="{}">{}</style>', str(context["request"].csp_nonce), rules)


@register.simple_tag(takes_context=True)
def full_url(context: template.Context, path: str) -> str:
    return absolute(context["request"], path)


@register.simple_tag(takes_context=True)
def share_url(context: template.Context) -> str:
    """This page with no language in its address, so that each reader gets their own."""
    request = context["request"]
    return absolute(request, "/" + request.path.split("/", 2)[2])
