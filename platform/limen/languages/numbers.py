"""Numbers as people read them, in the active language. Never for CSS, SVG, attributes or JSON."""

from babel.numbers import format_decimal, format_percent
from django.utils.translation import get_language, to_locale


def number(value: float, decimals: int = 0, *, signed: bool = False) -> str:
    digits = "#,##0" + ("." + "0" * decimals if decimals else "")
    value = round(value, decimals) + 0  # a rounded −0 is 0
    pattern = f"+{digits};-{digits}" if signed and value else digits
    return format_decimal(value, pattern, locale=to_locale(get_language()))


def percent(fraction: float) -> str:
    """0.25 reads 25%."""
    return format_percent(fraction, locale=to_locale(get_language()))
