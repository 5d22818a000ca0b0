"""An action's blocks as HTML, and the archive's style, for a front end in a browser."""

from collections.abc import Callable, Iterable
from functools import cache

from zinepress.issues.edition.blocks import Block, Link
from zinepress.publish.archive.assets import OWN_FAMILIES, asset_files
from zinepress.publish.typeset.web import Phrases, Web

__all__ = ["Block", "Link", "archive_assets", "blocks_html"]


def blocks_html(blocks: Iterable[Block], address_of: Callable[[Link], str | None]) -> str:
    return Web(Phrases(address_of)).blocks(blocks)


@cache
def archive_assets() -> dict[str, bytes]:
    return dict(asset_files(OWN_FAMILIES, ""))
