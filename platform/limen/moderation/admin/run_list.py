from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from limen.moderation.admin.pages import show
from limen.moderation.admin.shown import ShownRun
from limen.moderation.finding import RunFilter
from limen.moderation.paging import Place, count_in_words, places, runs_in_words
from limen.runs.models import Run

PAGE_SIZE = 50


def run_list(request: HttpRequest) -> HttpResponse:
    listed_at = timezone.now()
    found = RunFilter(request.GET, Run.objects.all())
    after = Place.parse(request.GET.get("after", ""))
    ahead = places(found.runs, PAGE_SIZE + 1, after)
    page, has_more = ahead[:PAGE_SIZE], len(ahead) > PAGE_SIZE
    runs = Run.objects.defer("log", "secret").in_bulk([place.id for place in page])
    is_paged = has_more or after is not None
    return show(
        request,
        "run_list.html",
        "Runs",
        form=found.form,
        filters={name: value for name in found.filters if (value := request.GET.get(name))},
        rows=[ShownRun(runs[place.id]) for place in page],
        count=count_in_words(found.runs) if is_paged else runs_in_words(len(page)),
        is_paged=is_paged,
        is_first=after is None,
        older=str(page[-1]) if has_more else None,
        listed_at=listed_at.isoformat(),
    )
