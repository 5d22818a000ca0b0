"""The Jinja sandbox in which templates run, and their mistakes in plain words."""

import traceback
from collections.abc import Iterable, Mapping
from typing import ClassVar

import jinja2
from jinja2.bccache import Bucket
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import missing
from msgspec import Struct

from zinepress.issues.edition.blocks import Edition, Part
from zinepress.model.problems import Place, nearest, suggest

_NAMES = ("issue", "part", "item", "contact", "medium", "markdown", "typeset", "super")
_RECORDS: dict[type, str] = {Edition: "issue", Part: "part"}


class TemplateMistake(jinja2.TemplateRuntimeError):
    """A mistake whose message is whole, with its remedy."""


class UnknownName(jinja2.StrictUndefined):
    """A name that a template asked for in vain. Using it says which name may have been meant."""

    _names: tuple[str, ...] = _NAMES

    @property
    def _undefined_message(self) -> str:
        name, owner = str(self._undefined_name), self._undefined_obj
        if self._undefined_hint:
            return f"{self._undefined_hint}. Mend this line."
        if owner is missing:
            return f"A template knows nothing called {name}. {suggest(name, self._names)}"
        known = list(owner) if isinstance(owner, Mapping) else dir(owner)
        fields = [field for field in map(str, known) if not field.startswith("_")]
        if type(owner) in _RECORDS:
            return f"{_RECORDS[type(owner)]} has no {name}. {suggest(name, fields)}"
        meant = nearest(name, fields)
        remedy = f"Did you mean {meant}?" if meant else "Take it out, or mend what is before it."
        return f"There is no {name} here. {remedy}"


def printable(value: object) -> object:
    """Returns what a template is about to print, unless it would come out as Python's own text."""
    if isinstance(value, str | jinja2.Undefined):
        return value
    if callable(value):
        message = "This names a function without calling it. Put () after it, as in super()."
        raise TemplateMistake(message)
    is_wordless_record = isinstance(value, Struct) and type(value).__str__ is object.__str__
    if is_wordless_record or isinstance(value, Iterable):
        message = "This is many values, not one. Name one, as in issue.name, or loop with for."
        raise TemplateMistake(message)
    return value


def explain(fault: Exception, template: str, filters: Iterable[str]) -> str:
    if isinstance(fault, TemplateMistake | jinja2.UndefinedError):
        return str(fault)
    reason, remedy = str(fault).rstrip("."), "Mend this line."
    if isinstance(fault, jinja2.TemplateNotFound):
        reason = f"there is no template {fault.name}"
    elif isinstance(fault, RecursionError):
        reason = f'it extends itself; write "builtin/{template}" for the built-in one'
    elif reason.startswith("No filter named"):
        remedy = suggest(reason.split("'")[1], filters)
    return f"This template failed: {reason}. {remedy}"


class _CompiledTemplates(jinja2.BytecodeCache):
    """Compiled templates outlast a sandbox, for `serve` has a new one at every save."""

    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._kept.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._kept[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _CompiledTemplates()


class _Sandbox(ImmutableSandboxedEnvironment):
    """Jinja judges an attribute by its owner's type, so thousands of pages need ask only once."""

    _verdicts: ClassVar[dict[tuple[type, str], bool]] = {}

    def is_safe_attribute(self, obj: object, attr: str, value: object) -> bool:
        key = type(obj), attr
        if key not in self._verdicts:
            self._verdicts[key] = super().is_safe_attribute(obj, attr, value)
        return self._verdicts[key]


def sandbox(
    loader: jinja2.BaseLoader, undefined: type[UnknownName] = UnknownName
) -> jinja2.Environment:
    """Returns an environment whose templates can change nothing, and escape all that they print."""
    jinja = _Sandbox(
        loader=loader,
        autoescape=True,
        undefined=undefined,
        finalize=printable,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_COMPILED,
    )
    # Output is a function of the desk alone.
    del jinja.filters["random"], jinja.globals["lipsum"]
    return jinja


def failing_line(fault: Exception) -> Place | None:
    """Returns the last line of a desk's own templates that an exception passed through, if any."""
    for frame in reversed(traceback.extract_tb(fault.__traceback__)):
        if frame.filename.startswith("templates/"):
            return Place(frame.filename, frame.lineno or 1)
    return None
