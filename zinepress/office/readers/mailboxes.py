"""E-mail addresses, as people paste them."""

import re
from contextlib import suppress


def mailbox(text: str) -> str:
    """Returns the bare address as the network spells it."""
    import email_validator  # Slow to load, and many lists are all paper.

    # A domain such as .test or .local is for the mail server to judge.
    email_validator.SPECIAL_USE_DOMAIN_NAMES.clear()
    named = re.fullmatch(r"[^<>@]*<([^<>]*)>", text)
    bare = (named[1] if named else text).removeprefix("mailto:").strip()
    with suppress(email_validator.EmailNotValidError):
        valid = email_validator.validate_email(bare, check_deliverability=False)
        # In a header, =? would open an encoded word.
        if valid.ascii_email and "=?" not in bare:
            return valid.ascii_email
    raise ValueError(f"{text} is not one e-mail address. Write it as reader@example.org.")
