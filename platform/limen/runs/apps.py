from django.apps import AppConfig


class RunsConfig(AppConfig):
    name = "limen.runs"

    def ready(self) -> None:
        from limen.runs import registry

        registry.load()
