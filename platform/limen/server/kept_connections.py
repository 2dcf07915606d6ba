"""Notices that PostgreSQL has restarted, without the round trip of Django's health check."""

import select
from typing import Any

from django.db import connection


def drop_if_dead(**signal: Any) -> None:
    """A server has nothing to say on an idle connection, except goodbye."""
    kept = connection.connection
    if kept is None or connection.vendor != "postgresql" or connection.in_atomic_block:
        return
    if not kept.closed:
        socket = select.poll()
        socket.register(kept.fileno(), select.POLLIN)
        if not socket.poll(0):
            return
    connection.close()
