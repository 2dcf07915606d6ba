"""Sends megabytes from memory. Given as a plain body, the server would spool them to disk."""

import io
import weakref
from collections.abc import Callable

from django.http import FileResponse


class _Window:
    """A file over bytes that it doesn't copy, which the server reads as its client keeps up."""

    def __init__(self, content: memoryview, on_done: Callable[[], None]) -> None:
        self._content = content
        self._position = 0
        # Runs once: on closing, or when a response that was never sent is thrown away.
        self._done = weakref.finalize(self, on_done)

    def read(self, size: int = -1) -> bytes:
        piece = self._content[self._position :][: None if size < 0 else size]
        self._position += len(piece)
        return bytes(piece)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origins = {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: len(self._content)}
        self._position = origins[whence] + offset
        return self._position

    def tell(self) -> int:
        return self._position

    def close(self) -> None:
        self._content = memoryview(b"")
        self._done()


def from_memory(content: memoryview, on_done: Callable[[], None] = lambda: None) -> FileResponse:
    """`on_done` is called when the last byte has gone, or the client has."""
    response = FileResponse(_Window(content, on_done))
    response.block_size = 64 * 1024
    return response
