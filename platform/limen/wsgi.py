import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "limen.settings")
_django = get_wsgi_application()

from limen.moderation.retention import with_sweeping  # noqa: E402 (it needs the apps loaded)

application = with_sweeping(_django)
