"""What a judge says of a game as a whole, in the head of its mail or among the parameters."""

import re

from zinepress.importers.judge_roster import SETTING
from zinepress.importers.known import Known
from zinepress.importers.lines import Line
from zinepress.importers.records import FoundEntry
from zinepress.importers.report.headings import read_number, read_variant

HEAD = re.compile(r"\s*:: *Judge: *(\S+) +Game: *(\S+)(?: +Variant: *(.*))?")
_DEADLINE = re.compile(r"\s*:: *Deadline:(?:.*\bMiller: *(\S+))?")
_FLAG = re.compile(
    r"\b(?:Gunboat|Blind|AF_Rules|Shorthand|Wings|Intimate|Irregular|No DIAS"
    r"|Duplex(?: [0-9]+/[0-9]+)?|Powers: *[0-9]+)\b",
    re.IGNORECASE,
)


class Settings:
    """One game's judge, variant and Miller number. The parameters say more than a head does."""

    def __init__(self) -> None:
        self._of_heads: dict[str, str] = {}
        self._parameters: dict[str, str] = {}

    def read(self, lines: list[Line]) -> None:
        for line in lines:
            head, setting = HEAD.match(line.text), SETTING.match(line.text)
            deadline = _DEADLINE.match(line.text)
            if head:
                self._of_heads |= {"judge": head[1], "variant": head[3] or ""}
            elif setting:
                self._parameters.setdefault(setting[1].lower(), setting[2].strip(" ."))
            elif deadline and deadline[1]:
                self._of_heads["miller number"] = deadline[1]
            line.used |= bool(head or setting or deadline)

    def apply(self, found: FoundEntry, known: Known, *, is_dpjudge: bool) -> None:
        found.number = read_number(self._value("miller number"), found)
        found.zine = self._value("judge")
        name, flags = _name_and_flags(self._value("variant"), is_dpjudge=is_dpjudge)
        others = [flag for flag in flags if flag.lower() != "gunboat"]
        # DPjudge calls every game Gunboat.
        if others != flags and not is_dpjudge:
            found.gunboat = True
            name = "Gunboat" if name == "Standard" else name
        read_variant(name, found, known)
        if others:
            found.remark(
                f"The judge's flags were left out: {', '.join(others)}. "
                "Check whether they make it another variant, or unrated."
            )

    def _value(self, key: str) -> str:
        return self._parameters.get(key) or self._of_heads.get(key, "")


def _name_and_flags(text: str, *, is_dpjudge: bool) -> tuple[str, list[str]]:
    """Flags follow the name after spaces in a head, and after commas among the parameters."""
    flags = _FLAG.findall(text)
    parts = (part.strip(" .").replace("_", " ") for part in _FLAG.sub(",", text).split(","))
    names = [part for part in parts if part]
    if not is_dpjudge:
        return "".join(names[:1]), flags + names[1:]
    # DPjudge gives the map and then the rules, so `Standard, Payola` is Payola.
    return " ".join(name for name in names if name != "Standard") or "".join(names[:1]), flags
