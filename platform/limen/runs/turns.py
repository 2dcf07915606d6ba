"""Takes submits to SQLite's one write lock in turn, and commits those that waited together.

SQLite keeps no queue. Whoever finds the lock taken sleeps and tries again, for longer each time,
so in a crowd some submits wait for a second while later ones pass them. Here the first in line
writes for all who are behind it when its turn comes, so they share one trip to the disk. Nobody
waits for company, and nobody is answered before the commit. SQLite's own lock still guards the
data, and other writers go straight to it.
"""

import fcntl
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.db import OperationalError, connection, transaction

ValueT = TypeVar("ValueT")


class _Write(Generic[ValueT]):
    value: ValueT

    def __init__(self, work: Callable[[], ValueT]) -> None:
        self.work = work
        self.error: BaseException | None = None
        self.is_settled = False
        self.called = threading.Event()
        """Set once it is settled, or is first in line."""


_line: list[_Write[Any]] = []
_line_lock = threading.Lock()


def committed(work: Callable[[], ValueT], *, writes_once: bool = False) -> ValueT:
    """What `work` gives, once all that it wrote is on the disk. An exception undoes it all.

    It may run on another thread, and run again after being undone. `writes_once` says that it
    can't fail after its one write, which spares PostgreSQL a transaction's two round trips.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        if writes_once:
            return work()
        with transaction.atomic():
            return work()

    write = _Write(work)
    with _line_lock:
        _line.append(write)
        is_first = len(_line) == 1
    if not is_first:
        write.called.wait()
    if not write.is_settled:
        _lead()
    if write.error:
        raise write.error
    return write.value


def _lead() -> None:
    group = _line[:1]
    try:
        with _turn_among_processes():
            group = _line[:]
            _commit(group)
    except BaseException as error:
        for write in group:
            if not write.is_settled:
                write.error, write.is_settled = error, True
    with _line_lock:
        del _line[: len(group)]
        next_first = _line[:1]
    for write in group[1:] + next_first:
        write.called.set()


def _commit(group: list[_Write[Any]]) -> None:
    try:
        with transaction.atomic():
            for write in group:
                write.value = write.work()
    except OperationalError:
        raise  # locked or full, and so for all of them
    except Exception as error:
        if len(group) == 1:
            group[0].error = error
        else:  # rare, so cheaper than a savepoint for each
            for write in group:
                _commit([write])
    for write in group:
        write.is_settled = True


@contextmanager
def _turn_among_processes() -> Iterator[None]:
    folder = os.open(settings.DATA_DIR, os.O_RDONLY)  # a full disk could make no file to lock
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)
