from csp.middleware import CSPMiddleware
from django.http import HttpRequest, HttpResponseBase


class PolicyForDocuments(CSPMiddleware):
    """The policy is built anew for each answer. JSON loads and runs nothing, so it gets none."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type") != "application/json":
            super().process_response(request, response)
        return response
