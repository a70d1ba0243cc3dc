"""Works out what each name in the firmware stands for: a whole number, a module, or neither."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.util import resolve_name

PACKAGE = "oracle"

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(frozen=True)
class Number:
    literal: str


@dataclass(frozen=True)
class Imported:
    """One of the firmware's modules, or anything at all from outside it, such as `sys.modules`."""

    path: str


# All that a name may stand for, when it is bound in several places. None is any other value.
Meanings = set[Number | Imported | None]


class Names:
    def __init__(self, trees: Mapping[str, ast.Module]) -> None:
        """`trees` are by dotted name, with a package under `name.__init__`."""
        self.modules = {name.removesuffix(".__init__"): tree for name, tree in trees.items()}
        self.parent: dict[ast.AST, ast.AST] = {}
        self._package: dict[ast.AST, str] = {}
        self._bound: dict[tuple[ast.AST, str], list[ast.AST]] = defaultdict(list)
        self._globals: set[tuple[ast.AST, str]] = set()
        self._pending: set[ast.AST] = set()
        for name, tree in trees.items():
            self._package[tree] = name.rpartition(".")[0]
            nodes = list(ast.walk(tree))
            self.parent |= {child: node for node in nodes for child in ast.iter_child_nodes(node)}
            for node in nodes:
                if isinstance(node, ast.Global):
                    self._globals |= {(next(self.scopes(node)), one) for one in node.names}
            for node in nodes:
                if bound := bound_name(node):
                    scope = next(self.scopes(node))
                    scope = tree if (scope, bound) in self._globals else scope
                    self._bound[scope, bound].append(node)

    def scopes(self, node: ast.AST) -> Iterator[ast.AST]:
        """Where Python looks for a name that is written here, from the inside out."""
        innermost = True
        is_walrus = isinstance(self.parent[node], ast.NamedExpr) and bound_name(node)
        trail = [node]
        while outer := self.parent.get(trail[-1]):
            inner = trail[-1]
            if isinstance(outer, _COMPREHENSIONS):
                inside = not is_walrus and outer.generators[0].iter not in trail
            elif isinstance(outer, (*_FUNCTIONS, ast.ClassDef)):
                body = outer.body if isinstance(outer.body, list) else [outer.body]
                inside = inner in body or (isinstance(node, ast.arg) and node is trail[-2])
                inside &= innermost or not isinstance(outer, ast.ClassDef)
            else:
                inside = isinstance(outer, ast.Module)
            if inside:
                innermost = False
                yield outer
            trail.append(outer)

    def meanings(self, node: ast.AST) -> Meanings:
        match node:
            case ast.Name(name):
                return self.look_up(name, node)
            case ast.Attribute(value, name):
                return {one for base in self.meanings(value) for one in self.member(base, name)}
        return {None}

    def look_up(self, name: str, place: ast.AST) -> Meanings:
        found: Meanings = set()
        scopes = list(self.scopes(place))
        for scope in scopes:
            is_global = (scope, name) in self._globals
            found |= self._in_scope(scopes[-1] if is_global else scope, name)
            # A class's body reads the outer name until it has set its own.
            if found and not isinstance(scope, ast.ClassDef):
                break
        return found or {Imported(f"builtins.{name}")}

    def member(self, owner: Number | Imported | None, name: str) -> Meanings:
        if not isinstance(owner, Imported):
            return {None}
        path = f"{owner.path}.{name}"
        if not is_ours(owner.path):
            return {Imported(path)}
        found = self._in_scope(self.modules[owner.path], name) if owner.path in self.modules else ()
        return {*found, *([Imported(path)] if path in self.modules else [])} or {None}

    def numbers_of(self, module: str) -> set[str]:
        tree = self.modules.get(module) if is_ours(module) else None
        names = [name for scope, name in self._bound if scope is tree]
        return {name for name in names if has_number(self.member(Imported(module), name))}

    def is_imported(self, name: ast.Name) -> bool:
        bindings = self._bound.get((next(self.scopes(name)), name.id), [])
        return any(isinstance(binding, ast.alias) for binding in bindings)

    def source_of(self, statement: ast.ImportFrom) -> str:
        *_, tree = self.scopes(statement)
        return resolve_name("." * statement.level + (statement.module or ""), self._package[tree])

    def given_by(self, binding: ast.AST) -> Meanings:
        """What an import or an assignment makes its name stand for."""
        match binding, self.parent[binding]:
            case ast.alias(name, alias), ast.Import():
                return {Imported(name if alias else name.partition(".")[0])}
            case ast.alias(name), ast.ImportFrom() as statement:
                return self.member(Imported(self.source_of(statement)), name)
            case ast.Name(name), ast.Assign([_], value) as statement if name.isupper():
                tree = self.parent[statement]
                if is_ours(self._package.get(tree, "")) and len(self._bound[tree, name]) == 1:
                    return {self._number(value)}
        return {None}

    def _in_scope(self, scope: ast.AST, name: str) -> Meanings:
        found: Meanings = set()
        for binding in self._bound.get((scope, name), []):
            if binding not in self._pending:  # a package may import its own submodule
                self._pending.add(binding)
                found |= self.given_by(binding)
                self._pending.remove(binding)
        return found

    def _number(self, value: ast.expr) -> Number | None:
        source = self._arithmetic(value)
        result = source and eval(source)
        return Number(repr(result)) if isinstance(result, int) else None

    def _arithmetic(self, value: ast.expr) -> str | None:
        """The source with its numbers written in, if it is only arithmetic on whole numbers."""
        match value:
            case ast.Constant(int(number)):
                return repr(number)
            case ast.UnaryOp(operator, operand) if inner := self._arithmetic(operand):
                return ast.unparse(ast.UnaryOp(operator, expression(inner)))
            case ast.BinOp(left, operator, right):
                first, second = self._arithmetic(left), self._arithmetic(right)
                if first and second:
                    return ast.unparse(ast.BinOp(expression(first), operator, expression(second)))
        match list(self.meanings(value)):
            case [Number(literal)]:
                return literal
        return None


def bound_name(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name) | ast.ClassDef(name):
            return name
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
            return name
        case ast.ExceptHandler():
            return node.name
        case ast.alias(name, alias):
            return alias or name.partition(".")[0]
    return None


def has_number(meanings: Meanings) -> bool:
    return any(isinstance(one, Number) for one in meanings)


def is_ours(module: str) -> bool:
    return module.partition(".")[0] == PACKAGE


def expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body
