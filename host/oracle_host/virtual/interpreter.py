"""Runs files from the Pico's drive with their own imports, so that stand-ins win over Blinka,
no state outlives a reset, and modules that CircuitPython lacks cannot be imported."""

import __future__

import builtins
import importlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import CodeType, ModuleType

_SAME_AS_CPYTHON = {
    "__future__",
    "array",
    "binascii",
    "errno",
    "json",
    "micropython",
    "struct",
    "traceback",
}


@cache
def _compiled(source: bytes, path: str) -> CodeType:
    # CircuitPython never evaluates annotations, and Adafruit's libraries rely on that.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(source, path, "exec", flags=flags, dont_inherit=True)
    return code


class Interpreter:
    def __init__(
        self,
        files: Mapping[str, bytes],
        stand_ins: Mapping[str, object],
        open_file: Callable[..., object],
    ) -> None:
        self._files = files
        self._modules = dict(stand_ins)
        self._builtins = {**vars(builtins), "__import__": self._import, "open": open_file}
        del self._builtins["print"]  # it blocks on a Pico whose host has stopped reading

    def run(self, path: str) -> None:
        self._execute(ModuleType("__main__"), path)

    def _execute(self, module: ModuleType, path: str) -> None:
        vars(module)["__builtins__"] = self._builtins
        exec(_compiled(self._files[path], path), vars(module))

    def _import(
        self,
        name: str,
        _globals: object = None,
        _locals: object = None,
        fromlist: Sequence[str] | None = None,
        _level: int = 0,
    ) -> object:
        module = self.load(name)
        for member in fromlist or ():
            if not hasattr(module, member):
                self.load(f"{name}.{member}")
        return module if fromlist else self.load(name.partition(".")[0])

    def loaded(self, name: str) -> object | None:
        return self._modules.get(name)

    def load(self, name: str) -> object:
        if name in self._modules:
            return self._modules[name]
        if name in _SAME_AS_CPYTHON:
            return importlib.import_module(name)
        stem = "/lib/" + name.replace(".", "/")
        path = next((p for p in (f"{stem}.py", f"{stem}/__init__.py") if p in self._files), None)
        if path is None:
            raise ImportError(f"no module named '{name}'")
        parent_name, _, member = name.rpartition(".")
        parent = self.load(parent_name) if parent_name else None
        if name not in self._modules:
            module = self._modules[name] = ModuleType(name)
            self._execute(module, path)
            if parent:
                setattr(parent, member, module)
        return self._modules[name]
