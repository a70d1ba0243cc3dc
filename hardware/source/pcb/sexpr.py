"""KiCad's S-expressions, as nested lists."""

import re
from typing import Any

Node = list[Any]  # a name, then words, numbers and other nodes


class Word(str):
    """Written without quotes."""


def parse(text: str) -> Node:
    open_nodes: list[Node] = [[]]
    for token in re.findall(r'"(?:\\.|[^"\\])*"|[()]|[^\s()]+', text):
        if token == "(":
            open_nodes.append([])
        elif token == ")":
            closed = open_nodes.pop()
            open_nodes[-1].append(closed)
        else:
            open_nodes[-1].append(token[1:-1] if token[0] == '"' else Word(token))
    root: Node = open_nodes[0][0]
    return root


def write(node: Node) -> str:
    name, *items = node
    return f"({' '.join([name, *map(_written, items)])})"


def children(node: Node, name: str) -> list[Node]:
    return [item for item in node if isinstance(item, list) and item[0] == name]


def child(node: Node, name: str) -> Node:
    return children(node, name)[0]


def properties(node: Node) -> dict[str, str]:
    return {name: value for _, name, value, *_ in children(node, "property")}


def _written(item: Node | str | float) -> str:
    if isinstance(item, list):
        return write(item)
    if isinstance(item, str):
        return item if isinstance(item, Word) else f'"{item}"'
    return f"{round(item, 4) + 0:.10g}"
