"""Finds the correct Python that shrinking would break, so that it is refused instead.

A number's definition and its imports are deleted, so every use of it must be plain to see.
"""

import ast
from collections.abc import Iterator

from oracle_host.install.names import Imported, Meanings, Names, has_number, is_ours

_READ_NAMES_AT_RUN_TIME = ("eval", "exec", "globals", "locals")
_TAKE_A_NAME_AS_TEXT = ("getattr", "hasattr", "setattr", "delattr", "dir", "vars")
_GIVE_ANY_MODULE = {Imported("sys.modules"), Imported("builtins.__import__")}


class Hazards:
    def __init__(self, names: Names, trees: list[ast.Module]) -> None:
        self._names = names
        handed_on = {
            one.path
            for tree in trees
            for node in ast.walk(tree)
            if isinstance(node, ast.Name | ast.Attribute) and self._is_handed_on(node)
            for one in names.meanings(node)
            if isinstance(one, Imported)
        }
        if any(Imported(path) in _GIVE_ANY_MODULE for path in handed_on):
            handed_on = set(names.modules)
        # A module that is kept in a variable or passed on could be behind any `thing.NAME`.
        self._out_of_sight = {
            number: module
            for module in names.modules
            if any(f"{module}.".startswith(f"{path}.") for path in handed_on)
            for number in names.numbers_of(module)
        }

    def find(self, tree: ast.Module) -> Iterator[tuple[int, str]]:
        """Lines and causes."""
        for node in ast.walk(tree):
            if isinstance(node, ast.expr | ast.stmt) and (cause := self._cause(node)):
                yield node.lineno, cause

    def _is_handed_on(self, node: ast.Name | ast.Attribute) -> bool:
        is_dotted = isinstance(self._names.parent[node], ast.Attribute)
        return not is_dotted or bool(self._names.meanings(node) & _GIVE_ANY_MODULE)

    def _cause(self, node: ast.AST) -> str | None:
        names = self._names
        match node:
            case ast.ImportFrom():
                return self._import_cause(node)
            case ast.Nonlocal(given) if any(has_number(names.look_up(n, node)) for n in given):
                return "an imported number is declared nonlocal. Use a variable"
            case ast.FormattedValue(value) if any(map(_is_text, ast.walk(value))):
                # From Python 3.12 the minifier may nest the same quotes, which a Pico cannot read.
                return "an f-string has a string inside its braces. Put that in a variable"
            case ast.Call(function, [owner, *rest]) if self._is(function, _TAKE_A_NAME_AS_TEXT):
                name = rest[0].value if rest and isinstance(rest[0], ast.Constant) else None
                if self._may_reach_a_number(owner, name):
                    return f"{ast.unparse(node)} may reach a number by name. Write module.NAME"
            case ast.Attribute(owner, "__dict__") if self._may_reach_a_number(owner, None):
                return f"{ast.unparse(node)} would lack the module's numbers. Write module.NAME"
            case ast.Name() if self._is(node, _READ_NAMES_AT_RUN_TIME):
                return f"{node.id}() looks names up as it runs, and shrinking removes names"
            case ast.Name(_, ast.Load()) | ast.Attribute() if has_number(names.meanings(node)):
                if not isinstance(node.ctx, ast.Load):
                    return f"{ast.unparse(node)} is a number, and is changed. Name it in lower case"
                if len(names.meanings(node)) > 1:
                    return f"{ast.unparse(node)} is a number, but not always that one. Rename one"
            case ast.Attribute(owner, name) if self._may_reach_a_number(owner, name):
                return (
                    f"{ast.unparse(node)} may be {self._out_of_sight[name]}.{name}, as that module "
                    "is used as a value somewhere. Import the number"
                )
        return None

    def _import_cause(self, node: ast.ImportFrom) -> str | None:
        names = self._names
        source = names.source_of(node)
        if node.names[0].name == "*":
            return "`import *` hides its names. List them" if is_ours(source) else None
        numbers = [alias for alias in node.names if has_number(names.given_by(alias))]
        if numbers and isinstance(next(names.scopes(node)), ast.ClassDef):
            return "a number is imported into a class. Import it outside"
        for alias in numbers:
            if len(names.look_up(alias.asname or alias.name, node)) > 1:
                return f"{alias.name} is a number, but its name is also set elsewhere. Rename one"
        if numbers == node.names and self._acts_on_import(names.modules[source]):
            return f"{source} does something as it is imported, and this import would go"
        return None

    def _acts_on_import(self, tree: ast.Module) -> bool:
        """Whether a statement at its top level calls or changes something that it imported."""
        for statement in tree.body:
            match statement:
                case ast.Expr(ast.Call(target)) | ast.Assign([target]) | ast.AugAssign(target):
                    while isinstance(target, ast.Attribute | ast.Subscript):
                        target = target.value
                    if isinstance(target, ast.Name) and self._names.is_imported(target):
                        return True
        return False

    def _may_reach_a_number(self, owner: ast.expr, name: object) -> bool:
        """`name` is None when it is not known until the firmware runs."""
        owners: Meanings = self._names.meanings(owner)
        if None in owners and name in self._out_of_sight and ast.unparse(owner) != "self":
            return True
        modules = [one.path for one in owners if isinstance(one, Imported) and is_ours(one.path)]
        numbers = {number for module in modules for number in self._names.numbers_of(module)}
        return bool(numbers) if name is None else name in numbers

    def _is(self, node: ast.expr, builtins: tuple[str, ...]) -> bool:
        return any(Imported(f"builtins.{name}") in self._names.meanings(node) for name in builtins)


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)
