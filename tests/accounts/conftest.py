from contextlib import ExitStack
from urllib.parse import quote

import pytest
import trustme
from django.core.cache import cache

from accounts.models import User
from basra_site.config.mail import mail_settings

from . import mail_server
from .pages import PASSWORD


@pytest.fixture(autouse=True)
def fresh_allowances():
    cache.clear()


@pytest.fixture
def mona(db):
    return User.objects.create_user("Mona", "mona@example.org", PASSWORD)


@pytest.fixture
def use_smtp(settings, monkeypatch):
    def use(address):
        monkeypatch.setenv("BASRA_EMAIL_URL", address)
        monkeypatch.setenv("BASRA_PUBLIC_URL", "https://basra.example")
        settings.PUBLIC_URL = "https://basra.example"
        for name, value in mail_settings().items():
            setattr(settings, name, value)

    return use


@pytest.fixture
def start_mail(use_smtp, monkeypatch, tmp_path):
    """Starts an SMTP server and points the site at it. `host` is the name on its certificate."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def start(scheme, password=mail_server.PASSWORD, trusted=True, host="127.0.0.1"):
        certificate = (authority if trusted else trustme.CA()).issue_cert(host)
        server = running.enter_context(mail_server.mail_server(scheme, certificate))
        use_smtp(f"{scheme}://club:{quote(password, safe='')}@127.0.0.1:{server.port}?from=club+basra@example.org")
        return server

    with ExitStack() as running:
        yield start
