import ast

import pytest

from oracle_host.errors import OracleError
from oracle_host.files.firmware import code_files
from oracle_host.install.compiler import MICROPYTHON, compiled

AS_WRITTEN = b'''"""A docstring."""
from __future__ import annotations
from micropython import const
TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.parts import Pin
try:
    from typing import Optional
except ImportError:
    pass
__version__ = "1.0"
_SIDE = const(8)
_AREA: int = const(_SIDE * _SIDE)
def cover(pin: Pin) -> int:
    uncovered = pin.value
    return uncovered + _AREA
'''
BARE = b"def cover(pin):\n A = pin.value\n return A + 64"


def test_what_is_written_for_the_reader_costs_the_pico_nothing():
    assert compiled({"/lib/a.py": AS_WRITTEN}) == compiled({"/lib/a.py": BARE})


def test_only_the_library_is_compiled_and_only_its_first_byte_names_the_interpreter():
    files = {"/code.py": b"import a", "/lib/a.py": BARE, "/lib/b/__init__.py": b'"Empty."'}
    ours, theirs = compiled(files), compiled(files, MICROPYTHON)
    body = ours["/lib/a.mpy"][1:]
    assert body[0] == 6 and b"a.py" in body and b"cover" in body
    assert ours == {"/code.py": b"import a", "/lib/a.mpy": b"C" + body}
    assert theirs == ours | {"/lib/a.mpy": b"M" + body}


@pytest.mark.parametrize("source", [b"a = [*b, *c]", b"A = const(len(b))"])
def test_what_the_pico_cannot_run_is_refused_by_file(source):
    with pytest.raises(OracleError, match=r"/lib/a\.py.*SyntaxError"):
        compiled({"/lib/a.py": source})


def is_const(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func) == "const"


def test_the_firmware_uses_const_only_where_the_compiler_folds_it():
    """CPython forgives each of these, and the Pico raises an error when it reaches the line."""
    for path, source in code_files().items():
        if not path.startswith("/lib/oracle/"):
            continue
        nodes = list(ast.walk(ast.parse(source)))
        named = [node for node in nodes if is_const(getattr(node, "value", None))]
        names = [node.targets[0] if hasattr(node, "targets") else node.target for node in named]
        assert len(named) == sum(map(is_const, nodes)), f"{path}: one const a line, with a name"
        defined_at = {name.id: name.lineno for name in names if name.id.startswith("_")}
        for node in nodes:
            if isinstance(node, ast.Name):
                assert node.lineno >= defined_at.get(node.id, 0), f"{path}: {node.id} is used early"
            member = getattr(node, "attr", node.name if isinstance(node, ast.alias) else "")
            assert not (member[:1] == "_" and member.isupper()), f"{path}: {member} is not stored"
