"""Python's values as those of a recipe. Rust judges them; this only chooses the exception."""

import json
import keyword
import math
import operator
import os
import reprlib
import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._description import Declaration, Declarations
from ._errors import ArgumentError, InputError, mistyped

T = TypeVar("T")

# What `file_of` takes.
FILE = (str, bytes, bytearray, memoryview, os.PathLike)

MOST_U32 = 2**32 - 1
MOST_U64 = 2**64 - 1

# What each kind of value is as JSON. Any kind may also be text, as in a flag.
_TYPES: dict[str, tuple[type, ...]] = {
    "switch": (bool,),
    "whole": (int,),
    "number": (int, float),
    "choice": (str,),
    "rule": (str,),
    "point": (str, list),
    "size": (str, list, int),
    "span": (str, list, int),
    "numbers": (str, list, int),
}


def whole(name: str, value: Any, least: int = 0, most: int = MOST_U32) -> int:
    """Whatever can be an index will do, such as the scalars of NumPy and PyTorch."""
    try:
        number = None if value is True or value is False else operator.index(value)
    except TypeError:
        number = None
    if number is None:
        raise mistyped(name, "a whole number", value)
    if not least <= number <= most:
        raise InputError(f"`{name}`: must be from {least} to {most}, not {number}", None, name)
    return number


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise mistyped(name, "text", value)
    return value


def switch(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise mistyped(name, "True or False", value)
    return bool(value)


def path_of(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise mistyped(name, "a path", value)
    return os.fsdecode(value)


def file_of(name: str, value: object) -> str | bytes:
    """A path, or else the bytes of the file itself: text of several lines, or a line of JSON."""
    if isinstance(value, bytes | bytearray | memoryview):
        return bytes(value)
    if isinstance(value, str) and ("\n" in value or value.startswith('{"')):
        return value.encode()
    return path_of(name, value)


def seed_of(seed: object) -> int:
    """Without one, a seed is drawn: 32 bits, as the command draws."""
    if seed is None:
        return secrets.randbits(32)
    return _native.seed_of(seed) if isinstance(seed, str) else whole("seed", seed, 0, MOST_U64)


def grid(name: str, value: object, least: int, most: int) -> NDArray[Any]:
    """Rows and columns of whole numbers within these limits."""
    cells = np.asarray(value)
    if cells.dtype.kind not in "biuf":
        raise mistyped(name, "rows of numbers", value)
    if cells.ndim != 2 or cells.size == 0:
        raise InputError(f"`{name}`: expected rows and columns, not the shape {cells.shape}")
    is_whole = cells.dtype.kind != "f" or bool((cells == np.trunc(cells)).all())
    if not (is_whole and least <= cells.min().item() and cells.max().item() <= most):
        raise InputError(f"`{name}`: expected whole numbers from {least} to {most}", None, name)
    return cells


def name_of(key: str) -> str:
    """The declared name of a keyword argument: `from_` stands for `from`."""
    return key[:-1] if key.endswith("_") and keyword.iskeyword(key[:-1]) else key


def _scalar(value: object) -> object:
    # The float32 that prints as 0.45 is meant as 0.45, and not as 0.449999988.
    if isinstance(value, np.floating):
        value = float(str(value))
    elif isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if value is None or isinstance(value, str | int | float):
        return value
    return f"<{reprlib.repr(value).strip('<>')}>"


def plain(value: object, kind: str | None = None) -> object:
    """`value` as JSON holds it, or else as text that Rust will quote in its refusal."""
    if type(value) in (int, str, bool):
        return value
    if isinstance(value, range) and kind == "span" and value.step == 1:
        return [value.start, value.stop - 1]
    if isinstance(value, range) and value[1_000_000:]:
        return _scalar(value)
    if isinstance(value, np.ndarray):
        return [_scalar(one) for one in value] if value.ndim else _scalar(value[()])
    if isinstance(value, set | frozenset) and kind == "numbers":
        return sorted((_scalar(one) for one in value), key=lambda one: (len(str(one)), str(one)))
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return [_scalar(one) for one in value]
    return _scalar(value)


def _is_typed(param: Declaration, given: object) -> bool:
    kind: str = param["kind"]
    if given is None or isinstance(given, str) and given == param["unset"]:
        return param["unset"] is not None
    if kind == "choice" and any(choice["name"].isdigit() for choice in param["choices"]):
        kind = "numbers"
    if isinstance(given, float | np.floating):
        return kind == "number"
    value = plain(given, kind)
    if isinstance(value, str) and not isinstance(given, str):
        return False
    if isinstance(value, bool):
        return kind == "switch"
    if isinstance(value, str) and kind not in _TYPES:
        return True
    if isinstance(value, list):
        item = int if kind in _TYPES else str
        if not all(type(one) is item for one in value):
            return False
    return isinstance(value, _TYPES.get(kind, (list,)))


def settle(declared: Declarations, given: Mapping[str, object], use: Callable[[str], T]) -> T:
    """Gives `use` the settings as JSON. If it refuses a name or a type, that is a TypeError."""
    values: dict[str, object] = {}
    for key, value in given.items():
        name = name_of(key)
        if name in values:
            raise ArgumentError(f"`{name}`: is given twice", None, name)
        values[name] = plain(value, declared[name]["kind"] if name in declared else None)
    try:
        return use(json.dumps(values))
    except InputError as error:
        for key, value in given.items():
            name = name_of(key)
            if name == error.param and not (name in declared and _is_typed(declared[name], value)):
                raise ArgumentError(*error.args) from None
        raise
