from django.apps import AppConfig


class PartnersConfig(AppConfig):
    name = "limen.partners"

    def ready(self) -> None:
        from limen.partners.attribution import check_request
        from limen.runs.issuing import ticket_requested

        ticket_requested.connect(check_request)
