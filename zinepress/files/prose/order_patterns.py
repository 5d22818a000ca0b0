"""Patterns for a Diplomacy order, as it stands in prose."""

_PLACE = r"[A-Z][\w.']{1,20}(?: (?:of )?[A-Z][\w.']{1,20}){0,2}(?: ?\(\w{2}\)|/\w{2})?"
_TO = r" ?(?:[-=]+>|--|[-–—→]) ?"

UNIT = rf"\b(?:A/F|[AF]|Army|Fleet) {_PLACE}"
MOVE = rf"(?:{UNIT}|\b[A-Z][A-Za-z]{{2}}(?=(?:--?|–)[A-Z][A-Za-z]{{2}}\b))(?:{_TO}{_PLACE})+"
ORDER = (
    rf"(?:{MOVE}|{UNIT}(?=[*,;]|$| [SCH(]| (?:moves|retreats|supports|convoys|holds|stands|to)\b)"
    r"|[af] [a-z]{3}(?: ?- ?[a-z]{3}\b(?! [a-z])| [sch]\b))"
)
