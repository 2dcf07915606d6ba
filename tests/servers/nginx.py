"""nginx on deploy/nginx.conf, with only its ports, host and certificate changed."""

import http.client
import re
import ssl
from contextlib import closing
from pathlib import Path

from tests.servers.certificates import make_certificate
from tests.servers.clients import TIMEOUT_S, exchange
from tests.servers.processes import HOST, Process, free_port, listens, program

EXAMPLE = Path(__file__).parents[2] / "deploy" / "nginx.conf"
_AROUND = """
daemon off;
master_process off;
pid nginx.pid;
events {{ }}
http {{
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    access_log off;
    {site}
}}
"""


class Nginx(Process):
    def __init__(self, folder, upstream_port):
        nginx = program("nginx", "nginx-light")
        self.http_port, self.port = free_port(), free_port()
        self.url = f"https://{HOST}:{self.port}"
        self.trust = ssl.create_default_context(cafile=make_certificate(folder))
        site = re.sub(r"listen \[::\].*", "", EXAMPLE.read_text())
        for example, ours in {
            "127.0.0.1:8000": f"{HOST}:{upstream_port}",
            "listen 80": f"listen {HOST}:{self.http_port}",
            "listen 443": f"listen {HOST}:{self.port}",
            "/etc/letsencrypt/live/limen.example.org": str(folder),
            "limen.example.org": HOST,
        }.items():
            assert example in site
            site = site.replace(example, ours)
        (folder / "nginx.conf").write_text(_AROUND.format(site=site))
        super().__init__([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], folder, "nginx")

    def is_ready(self):
        return listens(self.port)

    def ask(self, *request, **options):
        secure = http.client.HTTPSConnection(HOST, self.port, timeout=TIMEOUT_S, context=self.trust)
        with closing(secure):
            return exchange(secure, *request, **options)
