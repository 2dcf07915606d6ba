"""Players who keep submitting while a test does something else."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from tests.servers.clients import submit
from tests.servers.processes import GIVE_UP_S, wait_until

MOST_RUNS = 5000
PAUSE_S = 0.005


class Meanwhile:
    """One run after another, each tried once. `options` go to `Installation.letters`."""

    def __init__(self, site, web, **options):
        self.statuses, self.ids = [], []
        self._done, self._pool = threading.Event(), ThreadPoolExecutor(1)
        self._playing = self._pool.submit(self._play, site, web.port, options)

    def _play(self, site, port, options):
        deadline_s = time.monotonic() + GIVE_UP_S
        while len(self.ids) < MOST_RUNS and time.monotonic() < deadline_s:
            is_last = self._done.wait(PAUSE_S)
            (letter,) = site.letters(port, 1, **options)
            self.statuses.append(submit(port, letter).status)
            self.ids.append(letter.id)
            if is_last:
                return

    def wait_for_runs(self, count):
        """The ids of those answered so far."""
        wait_until(lambda: len(self.ids) >= count or self._playing.done(), "runs are arriving")
        return list(self.ids)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._done.set()
        self._pool.shutdown()
        self._playing.result()
