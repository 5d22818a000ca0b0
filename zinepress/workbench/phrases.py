"""The workbench's words for a message's pieces: a link for a remedy, and a label for a key."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from markupsafe import Markup, escape

from zinepress.model.phrases import AsTyped, FileName, KeyName, Remedy, pieces_of
from zinepress.model.problems import Place
from zinepress.model.sections import IssueRef

_RELEASE, _CHARGE, _SEND = ("/press/{}/{}/" + step for step in ("release", "charge", "send"))
REMEDIES = {
    "add-recat": ("see the catalogue", "/office/catalogue"),
    "assign": ("go to Numbers and results", "/numbers/"),
    "balances": ("open the reader's account", "/readers/"),
    "charge": ("charge this reader", _CHARGE),
    "check": ("see the list of problems", "/problems"),
    "history": ("open the history", "/files/history"),
    "history --show": ("see what it altered", "/files/history?id={}"),
    "import-scans": ("go to its zine's scans", "/scans/{}"),
    "init": ("set up a desk", "/setup"),
    "new": ("go to Issues", "/issues/"),
    "pay": ("enter it under Readers", "/readers/"),
    "people --different": ("keep them apart", "/office/names"),
    "people --same": ("join the names", "/office/names"),
    "recover": ("see what was lost", "/files/recover"),
    "recover --accept": ("say so", "/files/recover"),
    "release": ("release it", _RELEASE),
    "release --with-earlier": ("release them together", _RELEASE),
    "rename": ("go to Rename", "/files/rename?old={}&new={}"),
    "reopen": ("reopen it", _RELEASE),
    "reverse": ("reverse it under Readers", "/readers/"),
    "reverse --issue": ("reverse the charges", "/readers/"),
    "send": ("tick him in the list", _SEND),
    "send --corrected": ("send it as corrected", _SEND),
    "void": ("void the number", "/numbers/void?void={}"),
    "--again": ("place it again as a new one", "/office/orders"),
    "--form": ("choose flat copies", "/edit/post.yaml"),
    "--into": ("import it as a report", "/numbers/import"),
    "--replace": ("start from the variant's own page", "/office/catalogue"),
    "--trust": ("trust it", "/press/host"),
    "--yes": ("agree to it", "/press/upload"),
    "--zine": ("name the zine under Your choices", ""),
}
"""The words and the address for each action, or for it with a flag. `{}` takes an argument."""
FILES = {
    "desk.yaml": ("the desk's settings", "/edit/desk.yaml"),
    "post.yaml": ("the settings for printing", "/edit/post.yaml"),
    "private/host.yaml": ("the web host's details", "/press/host"),
    "private/smtp.yaml": ("the mail server's settings", "/press/mail-server"),
    "registry/numbers.yaml": ("the numbering", "/edit/registry/numbers.yaml"),
    "registry/recat.yaml": ("the old designators", "/edit/registry/recat.yaml"),
    "registry/variants.yaml": ("the catalogue", "/office/catalogue"),
}
_SETTING = {"true": "say yes to {}", "false": "say no to {}"}


def in_html(
    message: str,
    labels: Mapping[str, str] = {},
    titles: Mapping[str, str] = {},
    *,
    beside_text: bool = False,
) -> Markup:
    """`titles` are by file. Beside a file's text, only remedies done elsewhere are reworded."""

    def label(key: str) -> str:
        return f"“{labels.get(key, key.replace('_', ' '))}”"

    def shown(piece: object) -> object:
        match piece:
            case Remedy(action) if action != "set":
                return _remedy(piece)
            case Place(file, line):
                title = titles.get(file, file)
                return _link(f"{title}, line {line}", f"/mend/{quote(file)}?line={line}")
            case _ if beside_text:
                return str(piece)
            case Remedy(_, (key, value)):
                words = _SETTING.get(value, "set {} to {}").format(label(key), value)
                return "waive this" if key == "waive" else words
            case KeyName(name):
                return label(name)
            case FileName(name):
                return _link(*FILES[name])
            case AsTyped(_, in_form):
                return in_form
            case IssueRef():
                return titles.get(piece.manifest, str(piece))
        return str(piece)

    html = "".join(escape(shown(piece)) for piece in pieces_of(message))
    # A command is kept clear of punctuation, which would be copied with it. A link needs it.
    return Markup(re.sub(r"</a>(?=\n|$)", "</a>.", html).replace("</a> ;", "</a>;"))


def _remedy(remedy: Remedy) -> str:
    flag = next((word for word in remedy.arguments if word.startswith("--")), "")
    words, address = REMEDIES.get(f"{remedy.action} {flag}") or REMEDIES[remedy.action]
    # N stands for a number that the editor has yet to give.
    given = [quote(word) for word in remedy.arguments if word not in (flag, "N")]
    return _link(words, address.format(*given, "", "")) if address else words


def _link(words: str, address: str) -> Markup:
    return Markup('<a href="{}">{}</a>').format(address, words)
