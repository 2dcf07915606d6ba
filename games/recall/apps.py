from django.apps import AppConfig


class RecallConfig(AppConfig):
    name = "games.recall"
    verbose_name = "Recall games"
