"""A site made by the steps in the released docs/operating.md, with a certificate of our own in place of certbot's."""

from pathlib import Path

import trustme

from tests.hosting.container import HOST
from tests.hosting.people import answers
from tests.hosting.site import CHECKOUT
from tests.server import wait_until

RELEASE = "3c17c6f"
INSTALL = "DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends"


def follow_released_steps(site, postgres):
    site.check_out(RELEASE)
    authority = trustme.CA()
    issued = authority.issue_cert(HOST)
    site.container.write(f"/etc/letsencrypt/live/{HOST}/fullchain.pem", issued.cert_chain_pems[0].bytes().decode())
    site.container.write(f"/etc/letsencrypt/live/{HOST}/privkey.pem", issued.private_key_pem.bytes().decode())
    # Visitors trust this one as well as Pebble.
    both = site.container.path("/etc/letsencrypt/both.pem")
    both.write_bytes(Path(site.authority).read_bytes() + authority.cert_pem.bytes())
    site.authority = str(both)

    site.run(f"""cd {CHECKOUT}
        apt-get update -q
        {INSTALL} python3-venv nginx adduser
        adduser --system --group --home /var/lib/basra basra
        python3 -m venv /opt/basra
        /opt/basra/bin/pip install --quiet -c requirements/dev.txt '.[cluster]'
        install -m 640 -g basra deploy/basra.env /etc/basra.env
        sed -i 's/basra\\.example/{HOST}/g' /etc/basra.env
        cp deploy/basra@.service /etc/systemd/system/
        sed -i -f deploy/nginx-limits.sed /etc/nginx/nginx.conf
        sed 's/basra\\.example/{HOST}/g' deploy/nginx.conf > /etc/nginx/conf.d/basra.conf""")
    if postgres:
        site.run(f"""cd /
            {INSTALL} postgresql redis-server
            runuser -u postgres -- createuser basra
            runuser -u postgres -- createdb --owner basra --encoding UTF8 --template template0 basra
            systemctl enable --now basra@8001 basra@8002""")
    else:
        site.run("""sed -i '/^DATABASE_URL/d; /^REDIS_URL/d' /etc/basra.env
            sed -i /:8002/d /etc/nginx/conf.d/basra.conf
            systemctl enable --now basra@8001""")
    site.run("nginx -t && systemctl reload nginx")
    wait_until(lambda: answers(site), 300, "the released site")
