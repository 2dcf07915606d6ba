"""What django-axes needs in order to throttle failed logins."""

from ipaddress import IPv6Address

from django.http import HttpRequest

from limen.runs.addresses import address_hash


def hashed_address(request: HttpRequest) -> str:
    """The keyed hash of the address, written as IPv6, which is the type of axes' column."""
    return str(IPv6Address(int(address_hash(request), 16)))
