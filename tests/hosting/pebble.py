"""Pebble, Let's Encrypt's authority for tests. It checks each challenge for real, on ports 80 and 443."""

import json
import subprocess
from contextlib import contextmanager

import requests
import trustme

from tests.hosting.container import ENVIRONMENT, LOCAL_CERTIFICATES
from tests.server import free_port, is_listening, wait_until

THREE_MONTHS = 90 * 24 * 3600


def trust(container, name, pem):
    container.write(f"/{LOCAL_CERTIFICATES}/{name}.crt", pem)
    container.run("update-ca-certificates")


@contextmanager
def pebble(container, valid_seconds=THREE_MONTHS):
    """Gives the address of its directory, and the file of the root that signs its certificates."""
    own = trustme.CA()
    container.write("/etc/pebble/own.pem", own.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.bytes().decode())
    trust(container, "pebble-api", own.cert_pem.bytes().decode())
    port, management = free_port(), free_port()
    settings = {
        "listenAddress": f"127.0.0.1:{port}",
        "managementListenAddress": f"127.0.0.1:{management}",
        "certificate": "/etc/pebble/own.pem",
        "privateKey": "/etc/pebble/own.pem",
        "httpPort": 80,
        "tlsPort": 443,
        "certificateValidityPeriod": valid_seconds,
    }
    container.write("/etc/pebble/pebble.json", json.dumps({"pebble": settings}))
    # Outside the container's systemd, since a reboot would cost Pebble its root and its accounts.
    command = ["chroot", container.root, "pebble", "-config", "/etc/pebble/pebble.json"]
    environment = ENVIRONMENT | {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_AUTHZREUSE": "0"}
    with (
        container.log.with_suffix(".pebble.log").open("w") as log,
        subprocess.Popen(command, env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            wait_until(lambda: is_listening(port) and is_listening(management), 120, "Pebble")
            with requests.Session() as session, own.cert_pem.tempfile() as own_root:
                session.trust_env = False
                root = session.get(f"https://127.0.0.1:{management}/roots/0", verify=own_root, timeout=30).text
            trust(container, "pebble", root)
            yield f"https://127.0.0.1:{port}/dir", container.root / LOCAL_CERTIFICATES / "pebble.crt"
        finally:
            process.terminate()
