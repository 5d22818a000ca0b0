"""Real servers on 127.0.0.1, with keys and settings of their own. Each serves one folder."""

import base64
import errno
import getpass
import os
import shutil
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from select import select
from types import SimpleNamespace

import pytest
import trustme
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

HERE = "127.0.0.1"
PASSWORD = "open sesame"
OWN_GIT = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


def program(name):
    return shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin") or pytest.skip(f"no {name}")


def git(folder, *words):
    command = [program("git"), "-c", "user.name=The Editor", "-c", "user.email=e@invalid", *words]
    run = subprocess.run(command, cwd=folder, env=os.environ | OWN_GIT, capture_output=True)
    assert run.returncode == 0, run.stderr
    return run.stdout.decode().strip()


def new_key(path, phrase=None):
    """Writes a private key, and returns its public half."""
    key, form = Ed25519PrivateKey.generate(), serialization
    lock = form.BestAvailableEncryption(phrase.encode()) if phrase else form.NoEncryption()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(key.private_bytes(form.Encoding.PEM, form.PrivateFormat.OpenSSH, lock))
    path.chmod(0o600)
    return key.public_key().public_bytes(form.Encoding.OpenSSH, form.PublicFormat.OpenSSH)


class SshServer:
    """OpenSSH, started for each call as inetd would. The line is cut after `cut_after` bytes."""

    def __init__(self, folder, home):
        self.folder, self.cut_after, self.largest_file = folder, None, "unlimited"
        self.sshd, self.user = program("sshd"), getpass.getuser()
        if os.geteuid() == 0:  # For root it wants this empty folder, which its service would make.
            Path("/run/sshd").mkdir(0o755, exist_ok=True)
        self.listener = socket.create_server((HERE, 0))
        self.port = self.listener.getsockname()[1]
        self.change_key()
        (folder / "config").write_text(
            f"HostKey {folder}/key\nAuthorizedKeysFile {folder}/allowed\nStrictModes no\n"
            "UsePAM no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
            "PermitUserRC no\nDisableForwarding yes\nUseDNS no\n"
            f"SetEnv HOME={home} GIT_CONFIG_NOSYSTEM=1\nSubsystem sftp internal-sftp -d {home}\n"
        )

    def change_key(self):
        new_key(self.folder / "key")
        said = subprocess.check_output([program("ssh-keygen"), "-lf", self.folder / "key"])
        self.fingerprint = said.decode().split()[1]

    def allow(self, path, phrase=None):
        (self.folder / "allowed").write_bytes(new_key(path, phrase))

    def serve(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._answer, args=self.listener.accept()[:1]).start()

    def _answer(self, line):
        limited = f'trap "" XFSZ; ulimit -f {self.largest_file}; exec "$@"'
        command = ["sh", "-c", limited, "sh", self.sshd, "-ie", "-f", self.folder / "config"]
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with line, subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, stdout=line) as sshd:
            left = self.cut_after or float("inf")
            with suppress(OSError):
                while left > 0 and select([line], [], []) and (data := line.recv(4096)):
                    left -= sshd.stdin.write(data)
                line.shutdown(socket.SHUT_RDWR)


@contextmanager
def ssh_server(folder, home):
    server = SshServer(folder, home)
    threading.Thread(target=server.serve, daemon=True).start()
    with server.listener:
        yield server
        server.listener.shutdown(socket.SHUT_RDWR)


def certificate(folder, name=HERE):
    """Returns the server's file, and the text of the authority that vouches for it."""
    authority, path = trustme.CA(), folder / "server.pem"
    folder.mkdir(exist_ok=True)
    authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(path)
    return str(path), authority.cert_pem.bytes()


@contextmanager
def ftp_server(folder, home, *, without=()):
    """After `takes` more files it is full or hangs up, as `fault` says."""
    from pyftpdlib.authorizers import DummyAuthorizer
    from pyftpdlib.filesystems import AbstractedFS
    from pyftpdlib.handlers import TLS_FTPHandler
    from pyftpdlib.ioloop import IOLoop
    from pyftpdlib.servers import FTPServer

    state = SimpleNamespace(takes=float("inf"), fault="", passwords=[], is_running=True)
    state.most_listed = None

    class Files(AbstractedFS):
        def listdir(self, path):
            return sorted(super().listdir(path))[: state.most_listed]

    class Handler(TLS_FTPHandler):
        abstracted_fs = Files
        certfile, state.authority = certificate(folder)
        ssl_context, auth_failed_timeout = None, 0.001
        tls_control_required = tls_data_required = True
        authorizer = DummyAuthorizer()
        proto_cmds = {k: v for k, v in TLS_FTPHandler.proto_cmds.items() if k not in without}  # noqa: RUF012

        def ftp_PASS(self, line):  # noqa: N802
            state.passwords.append(line)
            super().ftp_PASS(line)

        def ftp_STOR(self, file, mode="w"):  # noqa: N802
            state.takes -= 1
            if state.takes >= 0:
                super().ftp_STOR(file, mode)
            elif state.fault == "host-full":
                self.respond(f"552 {os.strerror(errno.ENOSPC)}")
                if self.data_channel:
                    self.data_channel.close()
            else:
                self.close()

    Handler.authorizer.add_user("editor", PASSWORD, str(home), perm="elradfmw")
    server = FTPServer((HERE, 0), Handler, ioloop=IOLoop())
    state.port = server.address[1]

    def serve():
        while state.is_running:
            server.ioloop.loop(0.05, blocking=False)
        server.close_all()

    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    try:
        yield state
    finally:
        state.is_running = False
        thread.join()


@contextmanager
def git_server(folder, home):
    """git's own http-backend behind TLS, which wants a token. It counts the bytes it is sent."""
    state = SimpleNamespace(received=0)
    backend = [program("git"), "http-backend"]

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body, login = self.body(), self.headers.get("Authorization", "").removeprefix("Basic ")
            if not base64.b64decode(login).endswith(f":{PASSWORD}".encode()):
                return self.send_error(401)
            state.received += len(body)
            path, _, query = self.path.partition("?")
            cgi = {"GIT_PROJECT_ROOT": str(home), "GIT_HTTP_EXPORT_ALL": "1", "REMOTE_USER": "e"}
            cgi |= {"PATH_INFO": path, "QUERY_STRING": query, "REQUEST_METHOD": self.command}
            cgi |= {"CONTENT_TYPE": self.headers.get("Content-Type", "")} | OWN_GIT
            said = subprocess.run(backend, input=body, env=cgi, capture_output=True).stdout
            self.send_response(int(said[8:11]) if said.startswith(b"Status") else 200)
            self.flush_headers()
            return self.wfile.write(said)

        do_POST = do_GET  # noqa: N815

        def body(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            while "Transfer-Encoding" in self.headers:
                size = int(self.rfile.readline(), 16)
                body += self.rfile.read(size + 2)[:size]
                if not size:
                    break
            return body

        def log_message(self, *_):
            pass

    file, state.authority = certificate(folder)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    with ThreadingHTTPServer((HERE, 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        state.port = server.server_address[1]
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield state
        finally:
            server.shutdown()


@contextmanager
def password_server():
    """An empty SFTP host that takes a password, which OpenSSH does only for the system's users."""
    import paramiko

    state = SimpleNamespace(passwords=[], key=paramiko.ECDSAKey.generate())

    class Door(paramiko.ServerInterface):
        def check_auth_password(self, username, password):
            state.passwords.append(password)
            return paramiko.AUTH_SUCCESSFUL if password == PASSWORD else paramiko.AUTH_FAILED

        def check_channel_request(self, kind, chanid):
            return paramiko.OPEN_SUCCEEDED

    class Empty(paramiko.SFTPServerInterface):
        def list_folder(self, path):
            return []

    def serve():
        with suppress(OSError):
            while True:
                transport = paramiko.Transport(listener.accept()[0])
                transport.add_server_key(state.key)
                transport.set_subsystem_handler("sftp", paramiko.SFTPServer, Empty)
                transport.start_server(threading.Event(), Door())

    with socket.create_server((HERE, 0)) as listener:
        state.port = listener.getsockname()[1]
        threading.Thread(target=serve, daemon=True).start()
        yield state
        listener.shutdown(socket.SHUT_RDWR)


def keep_to_ourselves(monkeypatch, home):
    """No key, agent, password or proxy of the person who runs the tests is used."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name in ("SSH_AUTH_SOCK", "ZINEPRESS_HOST_PASSWORD"):
            monkeypatch.delenv(name)
