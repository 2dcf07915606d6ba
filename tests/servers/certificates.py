import subprocess

from tests.servers.processes import HOST, program


def make_certificate(folder, name=f"IP:{HOST}"):
    """Writes fullchain.pem and privkey.pem, signed by nobody else."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    names = ["-addext", f"subjectAltName={name}"]
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    command = [program("openssl", "openssl"), *request.split(), *names, *files]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem"
