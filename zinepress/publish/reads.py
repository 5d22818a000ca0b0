"""Recording what an output reads as it is made, to tell later whether it would be the same."""

import hashlib
from fractions import Fraction
from typing import Any, NoReturn

from msgspec import Struct, msgpack

from zinepress.model.problems import Refusal

Step = str | tuple[object, ...]
"""The name of an attribute, or the arguments of a call."""


def _plain(value: object) -> object:
    if isinstance(value, Fraction | str):
        return ascii(value)
    raise TypeError(f"A {type(value).__name__} is not plain data, and has no fingerprint.")


_encode = msgpack.Encoder(enc_hook=_plain).encode


def fingerprint(*values: object) -> str:
    return hashlib.sha256(_encode(values)).hexdigest()[:32]


class Reads(Struct):
    paths: dict[Any, None]
    """The steps to each thing that was read. As keys they are decoded to tuples again."""
    answers: str

    def hold_for(self, source: object) -> bool:
        """Reads it all again, and tells whether every answer is as it was."""
        answers = []
        try:
            for path in self.paths:
                value = source
                for step in path:
                    value = _follow(value, step)
                answers.append(value)
        except (LookupError, Refusal):
            return False
        return fingerprint(answers) == self.answers


class Recorder:
    def __init__(self, source: object) -> None:
        self._answers: dict[tuple[Step, ...], object] = {}
        self.source: Any = _Watched(source, (), self._answers)
        """Stands in for the source. Whatever caches its answers must last no longer than this."""

    def reads(self) -> Reads:
        return Reads(dict.fromkeys(self._answers), fingerprint(list(self._answers.values())))


class _Watched:
    """An object, function or mapping that notes each piece of plain data that is taken from it."""

    def __init__(self, value: object, path: tuple[Step, ...], answers: dict[Any, object]) -> None:
        self._value, self._path, self._answers = value, path, answers

    def _taken(self, step: Step) -> Any:
        value, path = _follow(self._value, step), (*self._path, step)
        if callable(value) or hasattr(value, "__dict__") or isinstance(value, dict):
            return _Watched(value, path, self._answers)
        self._answers[path] = value
        return value

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = self._taken(name)
        return value

    def __call__(self, *arguments: object) -> Any:
        return self._taken(arguments)

    def __getitem__(self, key: object) -> Any:
        return self._taken("__getitem__")(key)

    def __iter__(self) -> NoReturn:
        raise TypeError("This reading cannot be recorded. Ask by a key, or through a method.")

    __bool__ = __str__ = __iter__


def _follow(value: Any, step: Step) -> Any:
    return getattr(value, step) if isinstance(step, str) else value(*step)
