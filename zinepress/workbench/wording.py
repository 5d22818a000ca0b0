"""The workbench's words for messages, which are written for the terminal and the text editor.

A remedy names an action by its command, and a field by its key. Here the one becomes a link to
the screen that does it, and the other the field's name. A test finds any command that is missed.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup, escape


class Rewording(NamedTuple):
    """What to say in place of a pattern, and where it links to. Both may use its groups."""

    pattern: str
    words: str
    address: str = ""


_ISSUE = r"([\w.-]+) ([\w.-]+)"
_RELEASE, _CHARGE, _SEND = ("/press/{0}/{1}/" + step for step in ("release", "charge", "send"))
REMEDIES = (
    Rewording(r"with: zinepress new\b.*", "under Issues.", "/issues/"),
    Rewording(r"with: zinepress assign", "under Numbers and results.", "/numbers/"),
    Rewording(r"add waive: \S+ to its section at (.+):(\d+)", "waive it", "/mend/{0}?line={1}"),
    Rewording(r"run assign again", "give the numbers again", "/numbers/"),
    Rewording(r'run: zinepress void (\S+) "REASON"', "void the number.", "/numbers/void?void={0}"),
    Rewording(r"with --in .*(?=\.$)", "by choosing the issue"),
    Rewording(r" under issued_before:, or with start --last", ""),
    Rewording(r"with --zine NAME", "under Your choices"),
    Rewording(r", with --through ZINE/N or --through none", ", or that it holds none"),
    Rewording(r"with --into ZINE N", "as a report", "/numbers/import"),
    Rewording(r"with --zine and one of:", "by choosing one of"),
    Rewording(r"Run check\b", "See the list of problems", "/problems"),
    Rewording(r"run: zinepress people .*? --same ;", "join the names;", "/office/names"),
    Rewording(r"run: zinepress people .* --different", "keep them apart.", "/office/names"),
    Rewording(r"run: zinepress add-recat", "see the catalogue.", "/office/catalogue"),
    Rewording(r"add --replace", "start from the variant's own page", "/office/catalogue"),
    Rewording(r"place it with --again", "place it again as a new one", "/office/orders"),
    Rewording(rf"Run: zinepress release {_ISSUE}", "Release it first.", _RELEASE),
    Rewording(
        rf"run: zinepress release {_ISSUE} --with-earlier", "release them together.", _RELEASE
    ),
    Rewording(rf"after: zinepress reopen {_ISSUE}", "after you reopen it.", _RELEASE),
    Rewording(rf"run: zinepress reopen {_ISSUE}", "reopen it.", _RELEASE),
    Rewording(rf"run: zinepress charge {_ISSUE} --reader .*", "charge this reader.", _CHARGE),
    Rewording(rf"run: zinepress send {_ISSUE} --again .*", "tick him in the list.", _SEND),
    Rewording(rf"run: zinepress send {_ISSUE} --received .*", "tick him in the list.", _SEND),
    Rewording(rf"run: zinepress send {_ISSUE} --corrected", "send it as corrected.", _SEND),
    Rewording(r"A site built with --released", "A site of released issues only"),
    Rewording(r"Leave --released out", "Release it first", "/press/"),
    Rewording(r"use --form flat", "choose flat copies", "/edit/post.yaml"),
    Rewording(r"the price with --price", "the price here"),
    Rewording(r", or --issue", ", or choose an issue"),
    Rewording(r" To try a mailing, give mail: --subscribers .*", ""),
    Rewording(r"with: zinepress (?:pay|reverse|balances)\b.*", "under Readers.", "/readers/"),
    Rewording(r"with pay\b", "under Readers", "/readers/"),
    Rewording(r"run: zinepress rename (\S+) N$", "complete the renaming.", "/files/rename?old={0}"),
    Rewording(
        r"run: zinepress rename (\S+) (\S+)",
        "complete the renaming.",
        "/files/rename?old={0}&new={1}",
    ),
    Rewording(r"run: zinepress recover --accept \S+", "say so.", "/files/recover"),
    Rewording(r"run: zinepress recover ;", "see what was lost;", "/files/recover"),
    Rewording(r"run: zinepress recover", "see what was lost.", "/files/recover"),
    Rewording(
        r"run: zinepress history --show (\S+)", "see what it altered.", "/files/history?id={0}"
    ),
    Rewording(r"run: zinepress history", "open the history.", "/files/history"),
    Rewording(r"use: zinepress rename", "rename it here.", "/files/rename"),
    Rewording(r"Name your desk with -C DIR, .*", "Make a desk.", "/setup"),
)

FIELDS = (
    Rewording(r"Write \{win: France\}.*", "Choose a win, a concession, a draw or abandoned."),
    Rewording(r"Write it as \{20: 0.50, more: 1.00\}", "Give a number of sheets, or the word more"),
    Rewording(r", as in \{Netherlands: Holland\}", ", and then its other name"),
    Rewording(r"List the powers in brackets.*", "List the powers one to a line, or write any."),
    Rewording(r"(?:Put several in brackets|List them): \[.*", "Give each by itself."),
    Rewording(r"Put the whole name in quotes", "Give the whole name"),
    Rewording(r", or put quotes round it all", ""),
    Rewording(r"Add a line such as country: USA", "Give your country"),
    Rewording(r": other_names: \{THE POWER: .*", ", under “other names”."),
    Rewording(r"with gunboat: true", "and mark it as gunboat"),
    Rewording(r"add same_game: true", "say yes to “It is the same game”"),
    Rewording(r"add same_game: false", "say no to “It is the same game”"),
    Rewording(
        r"print the correction \{number: (\w+), same_game: true\}",
        "say so in a correction",
        "/numbers/correct?game={0}",
    ),
    Rewording(r"with void: false", "that says it is not void"),
    Rewording(r"with void: true", "that voids it"),
    Rewording(r"Add games: \{gunboat: false\}", "Under “games”, say no to gunboat"),
    Rewording(r": \{game: (\S+), unrated: printed twice\}", ", leaving the game {0} unrated"),
    Rewording(r"write start_from: \{.*through: (\S+)\}", "make the list start from it through {0}"),
    Rewording(r"add waive: \[([\w-]+)\]", "waive the warning {0}"),
    Rewording(r"put form: (\w+) in post\.yaml", "choose {0} in the settings", "/edit/post.yaml"),
    Rewording(r"registry/variants\.yaml", "the catalogue", "/office/catalogue"),
    Rewording(r"registry/numbers\.yaml", "the numbering", "/edit/registry/numbers.yaml"),
    Rewording(r"registry/recat\.yaml", "the old designators", "/edit/registry/recat.yaml"),
    Rewording(r"private/smtp\.yaml", "the mail server's settings", "/press/mail-server"),
    Rewording(r"\bpost\.yaml", "the settings for printing", "/edit/post.yaml"),
    Rewording(r"in this file, starting with per_sheet: .*", "here, starting with that of a sheet."),
    Rewording(r"write fit: (\w+)", "allow it {0} pages"),
    Rewording(r"give its section new_page: true", "start its section on a new page"),
    Rewording(r"A \\ in double quotes made .*", "This has an invisible character. Type it again."),
    Rewording(r"write: unknown", "write “unknown”."),
    Rewording(r"(?<=with )game: |(?<=as )game: ", "the game "),
)
_AFTER_A_KEY = "or|and|in|to|here|is|as|of|has|holds|says?|count|mends|section|with"
_KEY = re.compile(rf"(?<![\w./])([a-z]+(?:_[a-z]+)*):(?=[.,;]| (?:{_AFTER_A_KEY})\b)")
_PATH = re.compile(r"[\w./-]+/[\w./-]*\w")


def worded(
    message: str,
    labels: Mapping[str, str] | None = None,
    issue_titles: Mapping[str, str] | None = None,
    *,
    beside_text: bool = False,
) -> Markup:
    """Returns a message as HTML. Beside a file's text, keys and issues stay as they are typed.

    `labels` are what the form calls those keys that it does not call by their own names.
    """
    if beside_text:
        return _reworded(message, REMEDIES, escape)
    as_html = partial(_as_on_screen, labels=labels or {}, issue_titles=issue_titles or {})
    return _reworded(message, REMEDIES + FIELDS, as_html)


def _as_on_screen(text: str, labels: Mapping[str, str], issue_titles: Mapping[str, str]) -> Markup:
    labelled = _KEY.sub(lambda key: f"“{labels.get(key[1], key[1].replace('_', ' '))}”", text)
    return escape(_PATH.sub(lambda path: issue_titles.get(path[0], path[0]), labelled))


def _reworded(
    text: str, rewordings: tuple[Rewording, ...], as_html: Callable[[str], Markup]
) -> Markup:
    """Returns text with its rewordings made, and with the rest as `as_html` gives it."""
    for pattern, words, address in rewordings:
        match = re.search(pattern, text)
        if match:
            groups = match.groups("")
            said = escape(words.format(*groups))
            if address:
                said = Markup('<a href="{}">{}</a>').format(
                    address.format(*map(quote, groups)), said
                )
            before, after = text[: match.start()], text[match.end() :]
            rest = partial(_reworded, rewordings=rewordings, as_html=as_html)
            return rest(before) + said + rest(after)
    return as_html(text)
