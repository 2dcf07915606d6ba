import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.servers.processes import GIVE_UP_S, HOST, Process, free_port, program


def _program(name):
    versions = Path("/usr/lib/postgresql").glob("*/bin")
    newest_first = sorted(versions, key=lambda folder: float(folder.parent.name), reverse=True)
    return program(name, "postgresql", *newest_first)


class Postgres(Process):
    """A cluster of its own. `settings` override PostgreSQL's, whose durability is kept."""

    def __init__(self, **settings):
        initdb, postgres = _program("initdb"), _program("postgres")
        self.folder = Path(tempfile.mkdtemp(prefix="limen-postgres-"))
        self.port = free_port()
        self._numbers = itertools.count(1)
        user = {"user": "nobody"} if os.geteuid() == 0 else {}  # it refuses to run as root
        if user:
            shutil.chown(self.folder, **user)
        data = self.folder / "data"
        options = [
            "--username=limen",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run(
            [initdb, data, *options], check=True, capture_output=True, cwd=self.folder, **user
        )
        settings = {
            "listen_addresses": HOST,
            "port": self.port,
            "unix_socket_directories": "",
            **settings,
        }
        flags = [f"--{name}={value}" for name, value in settings.items()]
        super().__init__([postgres, "-D", data, *flags], self.folder, "postgres", **user)

    def url(self, database="postgres"):
        return f"postgres://limen@{HOST}:{self.port}/{database}"

    def is_ready(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, template="template1"):
        """Its URL."""
        name = f"limen_{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def close(self):
        if self.family():
            self.thaw()
            self.popen.send_signal(signal.SIGQUIT)  # unlike SIGKILL, frees its shared memory
            self.popen.wait(GIVE_UP_S)
        shutil.rmtree(self.folder)
