"""A real SMTP server on loopback, which takes mail only from the user who knows its password."""

import email
import email.policy
import ssl
from contextlib import contextmanager
from dataclasses import dataclass, field

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.server import free_port

USER, PASSWORD = b"club", b"p@ss/w#rd"


@dataclass
class Mailbox:
    port: int = field(default_factory=free_port)
    inbox: list = field(default_factory=list)
    # For each attempt to log in, whether it was encrypted.
    logins: list = field(default_factory=list)

    def authenticate(self, server, session, envelope, mechanism, login):
        self.logins.append(server.transport.get_extra_info("ssl_object") is not None)
        return AuthResult(success=(login.login, login.password) == (USER, PASSWORD), handled=False)

    async def handle_DATA(self, server, session, envelope):
        if not session.authenticated:
            return "530 Authentication required"
        self.inbox.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@contextmanager
def mail_server(scheme, certificate):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    certificate.configure_cert(context)
    encryption = {"smtp": {}, "smtp+tls": {"tls_context": context}, "smtps": {"ssl_context": context}}[scheme]
    mailbox = Mailbox()
    options = {"authenticator": mailbox.authenticate, "auth_require_tls": False, "server_hostname": "mail.example"}
    controller = Controller(mailbox, "127.0.0.1", mailbox.port, ready_timeout=30, **options, **encryption)
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()
