"""Takes out of the source what the Pico would spend time and heap compiling for nothing.

The Pico compiles its source at every start. CircuitPython's own mpy-cross could do that ahead,
but it is a separate download for each system, is not on PyPI (the package of that name is
MicroPython's, whose output CircuitPython refuses), and must suit the version that the user brings.

So comments, annotations and imports for the type checker go, and upper-case whole numbers are
written in where they are used, as MicroPython's `const` does within one file. Local variables
share short names, because the Pico keeps every name that it has ever read. Functions keep theirs,
for fault reports.
"""

import ast
from collections.abc import Mapping

import python_minifier

from oracle_host.errors import OracleError
from oracle_host.install.hazards import Hazards
from oracle_host.install.names import Names, Number, expression, has_number, is_ours


def shrink(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Contents by path on the drive. Refuses, with file and line, what it would break."""
    trees = {path: ast.parse(source, path) for path, source in files.items()}
    for tree in trees.values():
        ast.fix_missing_locations(_WithoutTypeChecking().visit(tree))
    names = Names({_module_name(path): tree for path, tree in trees.items()})
    ours = {
        path: tree
        for path, tree in trees.items()
        if is_ours(_module_name(path)) or not path.startswith("/lib/")
    }
    hazards = Hazards(names, list(ours.values()))
    refusals = [
        f"{path}, line {line}: {cause}."
        for path, tree in ours.items()
        for line, cause in sorted(hazards.find(tree))
    ]
    if refusals:
        raise OracleError("\n".join(["The firmware cannot be shrunk safely.", *refusals]))
    # Every change is chosen before any is made, because the choice reads the other files.
    folder = _Folder({node: new for tree in ours.values() for node, new in _changes(tree, names)})
    return {path: _minified(folder.visit(tree)) for path, tree in trees.items()}


def _module_name(path: str) -> str:
    return path.removeprefix("/lib").strip("/").removesuffix(".py").replace("/", ".")


def _changes(tree: ast.Module, names: Names) -> list[tuple[ast.AST, ast.AST | None]]:
    """Nodes, and what takes their place."""
    changes: list[tuple[ast.AST, ast.AST | None]] = []
    for node in ast.walk(tree):
        match node, list(names.meanings(node)):
            case ast.Assign([target]), _ if has_number(names.given_by(target)):
                changes.append((node, ast.Pass()))
            case ast.alias(), _ if has_number(names.given_by(node)):
                changes.append((node, None))
            case _, [Number(literal)]:
                changes.append((node, expression(literal)))
    return changes


class _WithoutTypeChecking(ast.NodeTransformer):
    """Leaves `pass`, so that no block is empty. The minifier drops those that it can."""

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return (node.orelse or ast.Pass()) if ast.unparse(node.test) == "TYPE_CHECKING" else node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        return ast.Pass() if node.module == "__future__" else node


class _Folder(ast.NodeTransformer):
    def __init__(self, changes: Mapping[ast.AST, ast.AST | None]) -> None:
        self._changes = changes

    def visit(self, node: ast.AST) -> ast.AST | None:
        if node in self._changes:
            return self._changes[node]
        self.generic_visit(node)
        return ast.Pass() if isinstance(node, ast.ImportFrom) and not node.names else node


def _minified(tree: ast.AST | None) -> bytes:
    assert tree
    text: str = python_minifier.minify(
        ast.unparse(ast.fix_missing_locations(tree)),
        remove_literal_statements=True,
        combine_imports=False,
        hoist_literals=False,
        rename_locals=True,
    )
    return text.encode()
