"""Limen's server and database settings, with no middleware and one route."""

from limen.settings import *  # noqa: F403
from limen.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.bench.baseline"]
MIDDLEWARE = []
SILENCED_SYSTEM_CHECKS = ["admin.E408", "admin.E409", "admin.E410", "axes.W002"]  # no admin here
ROOT_URLCONF = "tests.bench.baseline.urls"
