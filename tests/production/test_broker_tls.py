"""With `rediss://`, tickets and logs go only to a Redis that proves its name."""

from contextlib import closing, contextmanager

import pytest

from tests.production.scores import right_results, stored_results
from tests.servers.certificates import make_certificate
from tests.servers.clients import submit
from tests.servers.installation import SECRET_KEY, Worker
from tests.servers.processes import HOST, free_port, wait_until
from tests.servers.redis import Redis


@pytest.fixture
def secured(install, tmp_path):
    @contextmanager
    def site_and_redis(name=f"IP:{HOST}", is_trusted=True):
        certificate, port = make_certificate(tmp_path, name), free_port()
        files = ["--tls-cert-file", certificate, "--tls-key-file", tmp_path / "privkey.pem"]
        env = {"CELERY_BROKER_URL": f"rediss://{HOST}:{port}/0", "LIMEN_SECRET_KEY": SECRET_KEY}
        if is_trusted:
            env["SSL_CERT_FILE"] = str(certificate)
        with Redis("--tls-port", port, "--tls-auth-clients", "no", *files) as redis:
            yield install("postgresql", **env), redis

    return site_and_redis


def test_a_log_reaches_a_worker_over_tls(secured):
    with secured() as (site, redis):
        web = site.serve()
        (letter,) = site.letters(web.port, 1)
        assert submit(web.port, letter).status == 202
        assert len(redis.queued()) == 1
        site.worker()
        wait_until(site.count, "the worker has stored it")
        assert stored_results(site) == right_results(site, [letter])


@pytest.mark.parametrize(
    "fault", [{"is_trusted": False}, {"name": "DNS:other.example"}], ids=["unknown", "misnamed"]
)
def test_a_redis_with_a_bad_certificate_is_told_nothing(secured, fault):
    with secured(**fault) as (site, redis):
        web = site.serve()
        (letter,) = site.letters(web.port, 1)
        assert submit(web.port, letter).status == 201
        assert "certificate verify failed" in web.log
        with closing(Worker(site.folder, "worker", site.env, 1).launch()) as worker:
            wait_until(lambda: "certificate verify failed" in worker.log, "the worker has refused")
        assert redis.client.keys() == []
