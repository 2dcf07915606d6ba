from django import template

from limen.languages import numbers

register = template.Library()
register.filter("number", numbers.number)
register.filter("percent", numbers.percent)


@register.filter
def signed(value: float, decimals: int = 0) -> str:
    return numbers.number(value, decimals, signed=True)
