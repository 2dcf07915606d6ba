from django.apps import AppConfig

from limen.languages import loading, serving

# Before any app's models or admin load: modeltranslation's look the languages up as they do.
serving.install()


class LanguagesConfig(AppConfig):
    name = "limen.languages"

    def ready(self) -> None:
        loading.refresh()
