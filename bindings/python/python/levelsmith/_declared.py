"""A function for each generator, made from its declaration. `_declared.pyi` has their types."""

import inspect
import keyword
import textwrap
from collections.abc import Callable
from typing import Any, Literal

from . import _kinds
from ._description import DESCRIPTION, PARAMS, Declaration
from ._level import Level
from ._plan import generate

_KEYWORD = inspect.Parameter.KEYWORD_ONLY


def _argument(param: Declaration) -> inspect.Parameter:
    name, words = param["name"], tuple(choice["name"] for choice in param["choices"])
    numbers = tuple(int(word) for word in words if word.isdigit())
    annotation: Any = Literal[words + numbers] if words else getattr(_kinds, param["kind"].title())
    return inspect.Parameter(
        name + "_" * keyword.iskeyword(name),
        _KEYWORD,
        default=None if param["unset"] else param["default"],
        annotation=annotation | None if param["unset"] else annotation,
    )


def _function(generator: Declaration) -> Callable[..., Level]:
    name = generator["name"]

    def function(seed: _kinds.Seed | None = None, **params: object) -> Level:
        return generate(name, seed, **params)

    signature, params = inspect.signature(function), PARAMS[name].values()
    arguments = [_argument(param) for param in params]
    lines = [
        textwrap.fill(
            f"    {argument.name}: {param['documentation']}", 96, subsequent_indent=" " * 8
        )
        for argument, param in zip(arguments, params, strict=True)
    ]
    function.__signature__ = signature.replace(
        parameters=[signature.parameters["seed"], *arguments]
    )
    function.__name__ = function.__qualname__ = name
    function.__module__ = "levelsmith"
    function.__doc__ = "\n".join([generator["about"], "", "Args:", f"    seed: {_SEED}", *lines])
    return function


_SEED = "A number or any text. Without one, it is drawn."

__all__ = [generator["name"] for generator in DESCRIPTION["generators"]]
globals().update({one["name"]: _function(one) for one in DESCRIPTION["generators"]})
