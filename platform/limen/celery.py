import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "limen.settings")
app = Celery("limen", include=["limen.runs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
