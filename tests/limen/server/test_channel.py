import socket
from types import SimpleNamespace

from waitress.adjustments import Adjustments

from limen.server.channel import Channel

CHUNK = b"x" * 20_000


def test_a_long_answer_that_is_read_at_once_does_not_pile_up_in_memory():
    ours, readers = socket.socketpair()
    with ours, readers:
        server = SimpleNamespace(active_channels={}, pull_trigger=lambda: None)
        channel = Channel(server, ours, None, Adjustments(outbuf_overflow=100_000), map={})
        for _ in range(100):
            channel.write_soon(CHUNK)
            assert readers.recv(len(CHUNK), socket.MSG_WAITALL) == CHUNK
        held = sum(
            len(each.buf.file.getvalue()) for each in channel.outbufs if each.buf is not None
        )
    assert held <= 120_000
