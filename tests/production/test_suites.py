"""The other suites, again on PostgreSQL, and the API's with a real worker."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# It moves this process's clock, and Redis keeps its own.
BENDS_TIME = "tests/limen/runs/test_limits.py::test_the_limit_is_for_a_minute"


def run_suite(*arguments):
    command = [sys.executable, "-m", "pytest", "-p", "tests.servers.plugin", "-q", *arguments]
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=1800)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("folder", ["tests/limen", "tests/games"])
def test_all_that_uses_a_database_passes_on_postgresql(postgres, folder):
    run_suite(folder)


def test_the_api_suite_passes_with_a_real_worker(postgres, redis):
    run_suite("tests/limen/runs", "--worker", "--deselect", BENDS_TIME)
