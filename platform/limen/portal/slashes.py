from django.http import HttpRequest
from django.middleware.common import CommonMiddleware


class SlashesForReading(CommonMiddleware):
    """Adds a missing final slash only when reading: a redirected POST would lose its body."""

    def should_redirect_with_slash(self, request: HttpRequest) -> bool:
        return request.method in ("GET", "HEAD") and super().should_redirect_with_slash(request)
