"""An action's blocks as plain text, for a front end that has nothing richer."""

from zinepress.issues.edition.blocks import Block
from zinepress.publish.typeset.text import blocks_text

__all__ = ["Block", "blocks_text"]
