"""The editor's own mail server, and whose fault it is when that says no."""

import re
import smtplib
import ssl
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from enum import Enum, auto
from pathlib import Path

import idna

from zinepress.desk import values
from zinepress.desk.server_files import THIS_COMPUTER, read_server_file
from zinepress.files.shapes import Key, RecordShape, Value, choice
from zinepress.model.entries import Record
from zinepress.model.phrases import Phrase
from zinepress.model.problems import refusal
from zinepress.office.readers.mailboxes import mailbox


class Fault(Enum):
    """What a server's refusal is about. Only after ADDRESS may the next message fare better."""

    ADDRESS = auto()
    SIZE = auto()
    MESSAGE = auto()
    LIMIT = auto()
    SENDER = auto()
    ACCOUNT = auto()


# By RFC 3463's status code, such as 5.1.1, less its first figure. The first to match counts.
_BY_STATUS = {
    r"1\.[78]|2\.252|7\.60": Fault.SENDER,
    r"3\.4": Fault.SIZE,
    r"4\.5|5\.3": Fault.LIMIT,
    r"1\.[1-9]\d*|2\.[124]|4\.[14]": Fault.ADDRESS,
    r"6\.\d+": Fault.MESSAGE,
}
# Many servers give no status code, or one that says only "policy".
_BY_WORDS = {
    r"too (large|big|long)|too much mail data|\bsize\b|message length": Fault.SIZE,
    r"mailbox|over quota|(no such|unknown) (user|recipient)|user unknown": Fault.ADDRESS,
    r"gr[ae]ylist": Fault.ADDRESS,
    r"limit|quota|too many|\brate\b|per (hour|day)": Fault.LIMIT,
    r"sender|relay|authenticat|suspended": Fault.ACCOUNT,
    r"spam|virus|content|attachment": Fault.MESSAGE,
}
_STATUS = re.compile(r"(?<![\d.])[45]\.(\d{1,3}\.\d{1,3})\b(?!\.\d)")
_SENDER_REFUSED = re.compile(
    r"(sender|from) (address|verif)|send ?as ?denied|not (\w+ ){1,2}to send (from|as)|not owned by"
)
_CODES_OF_AN_ADDRESS = (450, 451, 452, 501, 550, 551, 552, 553, 556)
_TOO_MUCH = 552
_CODES_OF_A_SENDER = (501, 550, 551, 553)


def fault_of_sender(code: int, words: str) -> Fault:
    """Returns the fault in a refusal of MAIL, which comes before any reader is named."""
    stated = _stated(words) or (Fault.SIZE if code == _TOO_MUCH else None)
    if stated in (Fault.SIZE, Fault.LIMIT, Fault.SENDER, Fault.ACCOUNT):
        return stated
    return Fault.SENDER if code in _CODES_OF_A_SENDER else Fault.ACCOUNT


def fault_of_recipient(code: int, words: str) -> Fault:
    """Returns the fault in a refusal of RCPT, which is the address's unless it says otherwise."""
    return _stated(words) or (Fault.ADDRESS if code in _CODES_OF_AN_ADDRESS else Fault.ACCOUNT)


def fault_of_data(code: int, words: str) -> Fault:
    """Returns the fault in a refusal of DATA, which is the message's unless it says otherwise."""
    return _stated(words) or (Fault.SIZE if code == _TOO_MUCH else Fault.MESSAGE)


def _stated(words: str) -> Fault | None:
    # An address or a link in the reply may hold any word.
    words = " ".join(word for word in words.lower().split() if not re.search("@|://", word))
    if _SENDER_REFUSED.search(words):
        return Fault.SENDER
    status = _STATUS.search(words)
    for pattern, fault in _BY_STATUS.items():
        if status and re.fullmatch(pattern, status[1]):
            return fault
    return next((fault for pattern, fault in _BY_WORDS.items() if re.search(pattern, words)), None)


SMTP_FILE = "private/smtp.yaml"
PASSWORD_VARIABLE = "ZINEPRESS_SMTP_PASSWORD"
_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_TIMEOUT_SECONDS = 120
_CLOSING = 421
_PASSWORDS_ENDED = re.compile(r"5\.7\.139|XOAUTH2")
# OpenSSL's codes for a certificate that it refuses.
_OUT_OF_DATE = (9, 10)
_OTHER_HOST = (62, 64)
_AGAINST_STRICT_RULES = range(78, 95)


class Server(Record, frozen=True, kw_only=True):
    host: str
    port: int = 0
    security: str = "starttls"
    user: str = ""
    sender: str = ""
    certificate: str = ""
    pause: int = 0

    def __post_init__(self) -> None:
        if self.security == "none" and self.host not in THIS_COMPUTER:
            raise ValueError("security: none is only for a server on this computer. Take it out.")


SERVER = RecordShape(
    Server,
    {
        "host": Key(values.WORD, "Name your mail server, as in smtp.example.org.", required=True),
        "port": Key(values.whole(1, 65535), "By default 587, or 465 for tls."),
        "security": Key(choice(*_PORTS), "By default starttls, or tls on port 465."),
        "user": Key(values.WORD, "The name that you log in with."),
        "from": Key(Value(mailbox), "The sender; by default the zine's email.", field="sender"),
        "certificate": Key(values.LINE, "A PEM file in private/ that vouches for the server."),
        "pause": Key(values.whole(0, 240), "Seconds to wait between messages."),
    },
)


def load_server(root: Path) -> Server | None:
    return read_server_file(root, SMTP_FILE, SERVER, PASSWORD_VARIABLE)


@contextmanager
def connected(server: Server, root: Path, password: Callable[[], str]) -> Iterator[smtplib.SMTP]:
    """Opens a session, and logs in only once the server has proved who it is."""
    *likelier, last = _spellings(password() if server.user else "")
    if not (server.user + last).isascii():
        raise refusal("smtp", "The login has a character outside ASCII. Use an app password.")
    try:
        session = _first_to_open(server, root, likelier) or _open(server, root, last)
    except (OSError, UnicodeError) as fault:
        message = (
            f"{server.host}: {reason(fault)}. " + _remedy(fault, server) + " Nothing more was sent."
        )
        is_login = isinstance(fault, smtplib.SMTPAuthenticationError)
        raise refusal("smtp", message, server.place.at("user" if is_login else "host")) from None
    with closing(session):
        yield session
        with suppress(OSError):
            session.quit()


def _spellings(pasted: str) -> list[str]:
    """Returns what a pasted password may be, the likeliest first. Most have one spelling."""
    typed = re.sub(r"\s", " ", re.sub("[\u200b\ufeff]", "", pasted))
    spellings = [typed.strip(), typed]
    # An app password is shown in groups of four, but so might a phrase be.
    if re.fullmatch(r"\w{4}( \w{4}){3}", typed.strip()):
        spellings.insert(1, typed.replace(" ", ""))
    return list(dict.fromkeys(spellings))


def _first_to_open(server: Server, root: Path, passwords: list[str]) -> smtplib.SMTP | None:
    for password in passwords:
        with suppress(smtplib.SMTPAuthenticationError):
            return _open(server, root, password)
    return None


def _open(server: Server, root: Path, password: str) -> smtplib.SMTP:
    trusted = root / "private" / server.certificate if server.certificate else None
    context = ssl.create_default_context(cafile=trusted)
    # Python's own codec follows the rules of 2003, by which straße is strasse: another's domain.
    host = server.host if server.host.isascii() else idna.encode(server.host, uts46=True).decode()
    port = server.port or _PORTS[server.security]
    security = "tls" if port == _PORTS["tls"] else server.security
    # By default smtplib would look up this computer's name, and tell it to every reader.
    name = "[127.0.0.1]"
    session = (
        smtplib.SMTP_SSL(host, port, name, timeout=_TIMEOUT_SECONDS, context=context)
        if security == "tls"
        else smtplib.SMTP(host, port, name, timeout=_TIMEOUT_SECONDS)
    )
    try:
        if security == "starttls":
            session.starttls(context=context)
        session.ehlo_or_helo_if_needed()
        if server.user:
            _log_in(session, server.user, password)
    except BaseException:
        session.close()
        raise
    return session


def _log_in(session: smtplib.SMTP, user: str, password: str) -> None:
    offered = session.esmtp_features.get("auth", "").upper().split()
    usable = [method for method in ("PLAIN", "LOGIN", "CRAM-MD5") if method in offered]
    if "XOAUTH2" in offered and not usable:
        raise smtplib.SMTPAuthenticationError(504, "It offers only XOAUTH2")
    # smtplib would try each in turn, and a server that hangs up on the second hides the refusal.
    if usable:
        session.esmtp_features["auth"] = usable[0]
    session.login(user, password)


def _remedy(fault: Exception, server: Server) -> str:
    match fault:
        case smtplib.SMTPAuthenticationError() if _PASSWORDS_ENDED.search(reason(fault)):
            return (
                "This account cannot send from here, whatever the password. Microsoft has ended "
                "sign-in by password for Outlook.com, Hotmail and Microsoft 365. Use an account "
                "with Gmail, Yahoo, iCloud or Fastmail, or with your own web host."
            )
        case smtplib.SMTPAuthenticationError() if fault.smtp_code < 500:
            return "The server cannot check your password just now. Try again later."
        case smtplib.SMTPAuthenticationError():
            return "Check the user and the password. Many servers want an app password."
        case ssl.SSLCertVerificationError():
            return _certificate_remedy(fault.verify_code, server)
        case ssl.SSLError(library="X509" | "PEM"):
            return f"Save {server.certificate} as PEM, which starts -----BEGIN CERTIFICATE-----."
        case FileNotFoundError():
            return "Check the name of the certificate, which lies in private/."
    return "Check the host, the port and the security."


def _certificate_remedy(code: int, server: Server) -> str:
    if code in _AGAINST_STRICT_RULES:
        return (
            "The certificate is not made by the rules that Python 3.13 and later insist on. Have "
            "it made again: its authority needs keyUsage, a subjectKeyIdentifier and critical "
            "basicConstraints, and the server's own needs an authorityKeyIdentifier and a "
            "subjectAltName."
        )
    if code in _OUT_OF_DATE:
        return "Check this computer's date. If that is right, the certificate must be renewed."
    if code in _OTHER_HOST:
        return Phrase("Give {host} the very name that the server's certificate was made for.")
    if server.certificate:
        return f"{server.certificate} does not vouch for this server. Ask for the one that does."
    return Phrase("Check the host. If it signs its own certificate, name that as {certificate}.")


def size_limit(session: smtplib.SMTP) -> int | None:
    stated = session.esmtp_features.get("size", "").strip()
    return (int(stated) or None) if stated.isdecimal() else None


def reason(fault: Exception) -> str:
    said = getattr(fault, "strerror", None) or str(fault) or type(fault).__name__
    if isinstance(fault, smtplib.SMTPResponseException):
        words = fault.smtp_error
        text = words if isinstance(words, str) else words.decode(errors="replace")
        said = f"{fault.smtp_code} {text}"
    return " ".join("".join(c if c.isprintable() else " " for c in said).split()).rstrip(".")


class Declined(Exception):
    def __init__(self, code: int, words: str, fault: Fault, *, was_uploaded: bool) -> None:
        super().__init__(words)
        self.fault, self.was_uploaded = fault, was_uploaded
        self.is_temporary = code < 500


def deliver(
    session: smtplib.SMTP, sender: str, to: str, message: bytes, before_upload: Callable[[], None]
) -> None:
    """Sends one message. Raises Declined, or an OSError if the session is over."""
    size = [f"SIZE={len(message)}"] if session.has_extn("size") else []
    try:
        _expect(session.mail(sender, size), fault_of_sender)
        _expect(session.rcpt(to), fault_of_recipient)
        before_upload()
        _expect(_upload(session, message), fault_of_data)
    except Declined:
        with suppress(OSError):  # If it has hung up too, its words still matter more.
            session.rset()
        raise


def _upload(session: smtplib.SMTP, message: bytes) -> tuple[int, bytes | str]:
    """smtplib raises a refusal that comes before the message, and returns one that comes after."""
    try:
        return session.data(message)
    except smtplib.SMTPDataError as answer:
        if answer.smtp_code < 400:
            raise
        return answer.smtp_code, answer.smtp_error


def _expect(reply: tuple[int, bytes | str], fault_of: Callable[[int, str], Fault]) -> None:
    code, words = reply[0], reason(smtplib.SMTPResponseException(*reply))
    if 200 <= code < 300:
        return
    # Only a plain no tells us that it did not go.
    if not 400 <= code < 600:
        raise smtplib.SMTPServerDisconnected(words)
    fault = Fault.LIMIT if code == _CLOSING else fault_of(code, words)
    raise Declined(code, words, fault, was_uploaded=fault_of is fault_of_data)
