"""Whose fault it is when a mail server says no."""

import re
from enum import Enum, auto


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
