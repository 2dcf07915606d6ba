import shutil
import tempfile

import redis

from tests.servers.processes import HOST, Process, free_port, program


class Redis(Process):
    """It keeps nothing on disk, so a kill loses every message."""

    def __init__(self, *options):
        command = [program("redis-server", "redis-server"), "--bind", HOST, "--save", ""]
        self.folder = tempfile.mkdtemp(prefix="limen-redis-")
        self.port = free_port()
        self.url = f"redis://{HOST}:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        super().__init__([*command, "--port", self.port, *options], self.folder, "redis")

    def is_ready(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False

    def queued(self):
        """The messages that no worker has taken."""
        return self.client.lrange("limen", 0, -1)

    def close(self):
        self.client.close()
        self.kill()
        shutil.rmtree(self.folder)
