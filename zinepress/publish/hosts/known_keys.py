"""The keys of the SSH servers that the editor has said he trusts."""

from pathlib import Path

from zinepress.desk.private import read_private
from zinepress.model.phrases import Phrase, do
from zinepress.model.problems import NOWHERE, Refusal, error

KNOWN_KEYS_FILE = "private/known_hosts"


class UntrustedKey(Refusal):
    """A server has shown a key that is new, or is not the one that it had."""

    def __init__(self, server: str, key: str, fingerprint: str, *, is_changed: bool) -> None:
        self.server, self.key, self.fingerprint = server, key, fingerprint
        self.is_changed = is_changed
        self.said = (
            f"The key of {server} has CHANGED, so somebody else may be answering in its place. "
            f"Nothing was sent. Ask your host whether its new key is {fingerprint}."
            if is_changed
            else f"This desk has not met {server} before. Its key is {fingerprint}, which "
            "should be the one that your host publishes."
        )
        remedy = Phrase.of(" If it is, ", do("--trust", fingerprint), ".")
        code = "host-key-changed" if is_changed else "host-key"
        super().__init__(error(code, NOWHERE, self.said + remedy))


def known_keys(root: Path) -> dict[str, str]:
    """Returns each server's key, as its kind and its bytes in base 64."""
    data = read_private(root, KNOWN_KEYS_FILE) if (root / KNOWN_KEYS_FILE).exists() else b""
    return dict(line.partition(" ")[::2] for line in data.decode(errors="replace").splitlines())


def with_key(root: Path, new: UntrustedKey) -> bytes:
    keys = known_keys(root) | {new.server: new.key}
    return "".join(f"{server} {key}\n" for server, key in keys.items()).encode()
