from celery.signals import task_prerun
from django.apps import AppConfig
from django.core.signals import request_started

from limen.server.kept_connections import drop_if_dead


class ServerConfig(AppConfig):
    name = "limen.server"

    def ready(self) -> None:
        request_started.connect(drop_if_dead)
        task_prerun.connect(drop_if_dead)
