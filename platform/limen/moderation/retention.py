"""Drops address hashes in time, from a thread of each web process, so there is no scheduler."""

import logging
import os
import threading
import time
from collections.abc import Iterable
from datetime import timedelta
from typing import Any
from wsgiref.types import WSGIApplication

from axes.models import AccessAttempt
from django.conf import settings
from django.db import connection
from django.utils import timezone

from limen.moderation.paging import PAUSE_S
from limen.runs.models import Run

logger = logging.getLogger(__name__)

KEEP = timedelta(days=30)
EVERY = timedelta(hours=1)
BATCH = 500

_sweepers: dict[int, threading.Thread] = {}  # by process id, since a fork loses its threads


def drop_old_addresses() -> int:
    """Also drops those that would be overdue by the next sweep. Gives how many runs lost theirs.

    This is the one write that bypasses `Run.change`: partners never see a hash, so their feed
    must not bring the run again.
    """
    now = timezone.now()
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()
    # In the order of `run_address`, which reads just the runs that still have a hash.
    due = Run.objects.filter(created_at__lt=now - KEEP + EVERY).order_by("address_hash")
    dropped, reached = 0, "0"
    while batch := list(
        due.filter(address_hash__gte=reached).values_list("id", "address_hash")[:BATCH]
    ):
        dropped += Run.objects.filter(id__in=dict(batch)).update(address_hash="")
        reached = batch[-1][1]
        time.sleep(PAUSE_S)
    return dropped


def _sweep_forever() -> None:
    while True:
        try:
            drop_old_addresses()
        except Exception:
            logger.exception("Old address hashes were not dropped. The next try is in an hour.")
        finally:
            connection.close()
        time.sleep(EVERY.total_seconds())


def start_sweeping() -> None:
    """Starts this process's thread, unless it has one. Call it after any fork."""
    if os.getpid() not in _sweepers:
        thread = threading.Thread(target=_sweep_forever, name="address-sweeper", daemon=True)
        if _sweepers.setdefault(os.getpid(), thread) is thread:
            thread.start()


def with_sweeping(application: WSGIApplication) -> WSGIApplication:
    """Under any server, the first request of any kind starts the thread."""

    def serve(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        start_sweeping()
        return application(environ, start_response)

    return serve
