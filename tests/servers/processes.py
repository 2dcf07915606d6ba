"""A server's process, which can be killed and started again."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

HOST = "127.0.0.1"
GIVE_UP_S = 120


def program(name, package, *folders):
    """Where a program is. Without it a test is skipped, except in CI."""
    path = os.pathsep.join([*map(str, folders), os.environ.get("PATH", ""), "/usr/sbin"])
    if found := shutil.which(name, path=path):
        return found
    message = f"{name} is not installed. On Debian: apt install {package}"
    return pytest.fail(message) if os.environ.get("CI") else pytest.skip(message)


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def wait_until(condition, what):
    deadline_s = time.monotonic() + GIVE_UP_S
    while not (outcome := condition()):
        assert time.monotonic() < deadline_s, f"Gave up waiting until {what}."
        time.sleep(0.02)
    return outcome


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Process:
    """Signals go to it and to all its descendants, as when a machine fails."""

    def __init__(self, command, folder, name, **options):
        self.command, self.name, self.options = [str(part) for part in command], name, options
        self.output_path, self.log_path = Path(folder, f"{name}.out"), Path(folder, f"{name}.log")
        self.options.setdefault("cwd", folder)
        self.popen = None

    def is_ready(self):
        raise NotImplementedError

    @property
    def output(self):
        """Standard output, since the last start."""
        return self.output_path.read_text()

    @property
    def log(self):
        """Standard error, of every start."""
        return self.log_path.read_text()

    def launch(self):
        with self.output_path.open("w") as output, self.log_path.open("a") as log:
            self.popen = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=output, stderr=log, **self.options
            )
        return self

    def start(self):
        self.launch()
        try:
            wait_until(
                lambda: self.popen.poll() is not None or self.is_ready(), f"{self.name} is up"
            )
            assert self.popen.poll() is None, f"{self.name} ended:\n{self.output}\n{self.log}"
        except BaseException:
            self.kill()
            raise
        return self

    def family(self):
        if self.popen is None or self.popen.poll() is not None:
            return []
        parent = psutil.Process(self.popen.pid)
        return [parent, *parent.children(recursive=True)]

    def _each(self, action, members):
        for member in members:
            with suppress(psutil.NoSuchProcess):
                action(member)

    def freeze(self):
        """It keeps its sockets open, and answers nothing."""
        self._each(psutil.Process.suspend, self.family()[:1])  # first, so that it forks no more
        self._each(psutil.Process.suspend, self.family())

    def thaw(self):
        self._each(psutil.Process.resume, self.family())

    def kill(self):
        self.freeze()
        members = self.family()
        self._each(psutil.Process.kill, members)
        wait_until(lambda: all(map(_has_ended, members)), f"{self.name} is dead")
        if self.popen:
            self.popen.wait()

    def stop(self):
        """Asks it to end, as a service manager does. Returns its exit status."""
        self.popen.terminate()
        return self.popen.wait(GIVE_UP_S)

    def close(self):
        self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.close()
