"""Takes out of the source what the Pico would spend time and heap compiling for nothing.

CircuitPython compiles at every start, and no published tool precompiles for it. So comments,
annotations and imports for the type checker go, and named whole numbers are written in where
they are used, as MicroPython's `const` does within one file. Local variables share short names,
because the Pico keeps every name that it has ever read. Functions keep theirs, for fault reports.
"""

import ast
from collections.abc import Mapping
from pathlib import PurePosixPath

import python_minifier

_OUR_PACKAGE = "/lib/oracle/"


def shrink(files: Mapping[str, bytes]) -> dict[str, bytes]:
    package = _Package(files)
    return {path: _minified(package.folded(path).tree) for path in files}


def _minified(tree: ast.Module) -> bytes:
    text: str = python_minifier.minify(
        ast.unparse(ast.fix_missing_locations(tree)),
        remove_literal_statements=True,
        combine_imports=False,
        hoist_literals=False,
        rename_locals=True,
    )
    return text.encode()


class _Package:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._folded: dict[str, _Module] = {}

    def folded(self, path: str) -> "_Module":
        if path not in self._folded:
            self._folded[path] = module = _Module(self, ast.parse(self._files[path]))
            module.fold(inline_numbers=path.startswith(_OUR_PACKAGE))
        return self._folded[path]

    def numbers_of(self, module: str) -> dict[str, int]:
        stem = PurePosixPath("/lib", *module.split("."))
        for path in (f"{stem}.py", f"{stem}/__init__.py"):
            if path.startswith(_OUR_PACKAGE) and path in self._files:
                return self.folded(path).numbers
        return {}


class _Module(ast.NodeTransformer):
    """Folds one file. `numbers` has its constants by name, and imported ones as `module.NAME`."""

    def __init__(self, package: _Package, tree: ast.Module) -> None:
        self.tree = tree
        self.numbers: dict[str, int] = {}
        self._package = package

    def fold(self, inline_numbers: bool) -> None:
        kept = []
        for statement in self.tree.body:
            match self.visit(statement):
                case None:
                    pass
                case ast.Assign([ast.Name(name)], value) if (
                    inline_numbers and name.isupper() and (number := _number(value)) is not None
                ):
                    self.numbers[name] = number
                case folded:
                    kept.append(folded)
        self.tree.body = kept

    def visit_If(self, node: ast.If) -> ast.AST | None:
        return None if ast.unparse(node.test) == "TYPE_CHECKING" else self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        if node.module in ("__future__", None):
            return None if node.module else node
        theirs = self._package.numbers_of(str(node.module))
        for alias in node.names:
            local = alias.asname or alias.name
            if alias.name in theirs:
                self.numbers[local] = theirs[alias.name]
            for name, number in list(
                self._package.numbers_of(f"{node.module}.{alias.name}").items()
            ):
                self.numbers[f"{local}.{name}"] = number
        node.names = [alias for alias in node.names if alias.name not in theirs]
        return node if node.names else None

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return _literal(self.numbers[node.id]) if node.id in self.numbers else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        name = ast.unparse(node)
        return _literal(self.numbers[name]) if name in self.numbers else self.generic_visit(node)


def _number(value: ast.expr) -> int | None:
    """The value of arithmetic on literals, if it is a whole number or a truth value."""
    arithmetic = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)
    if not all(isinstance(node, arithmetic) for node in ast.walk(value)):
        return None
    result = eval(ast.unparse(value))
    return result if isinstance(result, int) else None


def _literal(number: int) -> ast.expr:
    return ast.parse(repr(number), mode="eval").body
