from limen.celery import app
from limen.runs import intake
from limen.runs.intake import Receipt, Submission


@app.task(name="limen.store_run", ignore_result=True)
def store_run(submission: Submission) -> Receipt:
    """The one task. Called directly, it runs in the web process."""
    return intake.store(submission)
