"""Where each account's reader last lived, by which he is known again under another name."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from zinepress.desk.folder import digest
from zinepress.desk.spares import keep_spare, read_spare
from zinepress.model.names import fold, unaccented
from zinepress.office.readers.readers import Reader

Homes = dict[str, set[str]]
"""By the account's folded name."""
_FILE = "homes.json"


def homes_of(reader: Reader) -> set[str]:
    """Returns digests, so that the address of one who is struck off the list is not kept."""
    homes = [reader.email.casefold()] if reader.email else []
    if reader.address:
        street = unaccented(fold(reader.address.lines[0] + reader.address.postcode))
        homes.append("".join(filter(str.isalnum, street)))
    return {digest(home.encode()) for home in homes}


def remember_homes(root: Path, readers: Iterable[Reader]) -> Homes:
    homes: Homes = {}
    with suppress(msgspec.DecodeError):
        homes = msgspec.json.decode(read_spare(root, _FILE), type=Homes)
    listed: Homes = {}
    for reader in readers:
        listed.setdefault(fold(reader.account), set()).update(homes_of(reader))
    homes |= {account: now for account, now in listed.items() if now}
    if homes:
        keep_spare(root, _FILE, msgspec.json.encode(homes, order="sorted"))
    return homes
