"""The Jinja sandbox in which templates run, whether they are ours or a desk's."""

import traceback

import jinja2
from jinja2.bccache import Bucket
from jinja2.sandbox import ImmutableSandboxedEnvironment

from zinepress.model.problems import Place
from zinepress.publish.typeset.template_errors import UnknownName, printable


class _CompiledTemplates(jinja2.BytecodeCache):
    """Compiled templates outlast a sandbox, for `serve` has a new one at every save."""

    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._kept.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._kept[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _CompiledTemplates()


def sandbox(
    loader: jinja2.BaseLoader, undefined: type[UnknownName] = UnknownName
) -> jinja2.Environment:
    """Returns an environment whose templates can change nothing, and escape all that they print."""
    jinja = ImmutableSandboxedEnvironment(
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
