"""Calling the Python that a lesson names, such as ring.py:spectrum.

The server leaves these calls to workers, so that a crash or an endless loop harms no other step.
"""

import inspect
import os
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from netmodels.checks import InputError

from . import lessons

_LONGEST_MESSAGE = 500


class Function(NamedTuple):
    folder: Path
    name: str  # the file's and the function's

    def parameters(self) -> dict[str, Any]:
        """Each with its default, or else with `inspect.Parameter.empty`."""
        listed = inspect.signature(self._loaded()).parameters.values()
        gathering = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
        return {each.name: each.default for each in listed if each.kind not in gathering}

    def call(self, offered: Mapping[str, Any]) -> Any:
        """Call it with those of these arguments that it names."""
        wanted = self.parameters()
        for name, default in wanted.items():
            if name not in offered and default is inspect.Parameter.empty:
                others = f", or use only {', '.join(offered)}" if offered else ""
                raise self.fault(f"has no default for {name}; give it one{others}")
        function = self._loaded()
        with self._explained():
            return function(**{name: offered[name] for name in wanted if name in offered})

    def fault(self, what: str) -> InputError:
        return InputError(f"{self.name} {what}.")

    def _loaded(self) -> Callable[..., Any]:
        script, _, name = self.name.rpartition(":")
        file = lessons.file_named(script, self.folder)
        stamps = tuple(map(lessons.stamp, sorted(file.parent.glob("*.py"))))
        with self._explained():
            module = _module(file, stamps)
        if not callable(function := getattr(module, name, None)):
            raise InputError(f"{script} has no function {name}.")
        return function

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Turn any error into one that gives its line, and no path of the server."""
        try:
            yield
        except (Exception, SystemExit) as error:
            inside = f"{self.folder.resolve()}{os.sep}"
            places = [
                (each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)
            ]
            cause = str(error)
            if isinstance(error, SyntaxError):
                places.append((error.filename or "", error.lineno))
                cause = error.msg
            lines = [f"{file}, line {line}" for file, line in places if _is_own(file, inside)]
            message = f"{lines[-1] if lines else self.name}: {type(error).__name__}: {cause}"
            raise InputError(message.replace(inside, "")[:_LONGEST_MESSAGE]) from None


def result_in(value: Any) -> float | bool | None:
    """The value as a plain number or truth value, if it is one."""
    if isinstance(value, np.ndarray | np.generic) and value.shape == ():
        value = value.item()
    return value if isinstance(value, int | float) else None


def _is_own(file: str, inside: str) -> bool:
    """The folder may also hold the environment that netmodels is installed in."""
    return file.startswith(inside) and "site-packages" not in file


@lru_cache(32)
def _module(file: Path, stamps: object) -> ModuleType:
    """The file, run afresh whenever it or a file that it may import has changed."""
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))  # last, so that a random.py there hides no other
    for name, module in list(sys.modules.items()):
        if Path(getattr(module, "__dict__", {}).get("__file__") or "").parent == file.parent:
            del sys.modules[name]
    module = ModuleType(f"netmodels_lesson_{file.stem}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    return module
