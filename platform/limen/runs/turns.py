"""Queues submits for SQLite's one write lock.

SQLite keeps no queue. Whoever finds the lock taken sleeps and tries again, for longer each time,
so in a crowd some submits wait for a second while later ones pass them. The queue only orders the
waiting: SQLite's own lock still guards the data, and other writers go straight to it.
"""

import fcntl
import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.db import OperationalError, connection

_among_threads = threading.Lock()


@contextmanager
def turn_to_write() -> Iterator[None]:
    with ExitStack() as held:
        # A transaction has had SQLite's lock from its start.
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            if not _among_threads.acquire(timeout=connection.settings_dict["OPTIONS"]["timeout"]):
                raise OperationalError("database is locked")
            held.callback(_among_threads.release)
            # Then among processes. The folder is the lock, since a full disk could make no file.
            folder = os.open(settings.DATA_DIR, os.O_RDONLY)
            held.callback(os.close, folder)
            fcntl.flock(folder, fcntl.LOCK_EX)
        yield
