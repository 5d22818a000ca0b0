"""A real mail server on the loopback address."""

import socket
import ssl
from contextlib import contextmanager

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult


class Server:
    """`faults` gives, by stage and address, an answer to make once in place of the usual one."""

    def __init__(self):
        self.received, self.faults, self.passwords = [], {}, []
        self.uploads, self.size_limit = 0, None
        self.password, self.login_refusal, self.login_methods = b"sesame", None, None
        self.hangs_up_on_a_wrong_password = False

    @property
    def recipients(self):
        return [address for envelope in self.received for address in envelope.rcpt_tos]

    def authenticate(self, server, session, envelope, mechanism, login):
        self.passwords.append(login.password)
        is_right = tuple(login) == (b"editor", self.password) and not self.login_refusal
        if self.hangs_up_on_a_wrong_password and not is_right:
            server.loop.call_soon(server.transport.close)
        return AuthResult(success=is_right, handled=False, message=self.login_refusal)

    async def handle_EHLO(self, server, session, envelope, hostname, responses):  # noqa: N802
        session.host_name = hostname
        if self.login_methods:
            responses = [f"250-AUTH {self.login_methods}" if "AUTH" in r else r for r in responses]
        if self.size_limit is None:
            return responses
        return [f"250-SIZE {self.size_limit}" if "SIZE" in line else line for line in responses]

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        envelope.mail_from, envelope.mail_options = address, options
        return self._answer(server, "mail", address)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self._answer(server, "rcpt", address)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.uploads += 1
        answer = self._answer(server, "data", envelope.rcpt_tos[0])
        if answer.startswith("250"):
            self.received.append(envelope)
        return answer

    def _answer(self, server, stage, address):
        answer = self.faults.pop((stage, address), "250 OK")
        if answer == "hang up":
            server.transport.abort()
            return "250 Too late"
        return answer


@contextmanager
def running_server(desk, security="starttls", port=0):
    """Yields a server that the desk's settings name. Its password is sesame."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with socket.create_server(("127.0.0.1", port)) as free:
        port = free.getsockname()[1]
    server = Server()
    server.authority, server.context = authority, context
    settings = {
        "starttls": {"tls_context": context, "require_starttls": True, "auth_required": True},
        "tls": {"ssl_context": context, "auth_require_tls": False},
        "none": {"auth_require_tls": False},
    }[security]
    controller = Controller(
        server,
        "127.0.0.1",
        port,
        server_hostname="test",
        authenticator=server.authenticate,
        **settings,
    )
    controller.start()
    desk.write("private/server.pem", authority.cert_pem.bytes())
    desk.write(
        "private/smtp.yaml",
        f"host: 127.0.0.1\nport: {port}\nuser: editor\ncertificate: server.pem\n"
        + ("security: tls\n" if security == "tls" else ""),
    )
    try:
        yield server
    finally:
        controller.stop()
