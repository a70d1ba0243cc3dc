"""No module imports itself through others, even inside a package or inside a function."""

from graphlib import CycleError, TopologicalSorter

import pytest

from tests.support.tiers import need_module


def cycle_in(package):
    need_module("grimp", "lint")
    import grimp

    graph = grimp.build_graph(package, exclude_type_checking_imports=True, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return " imports ".join(reversed(error.args[1]))
    return None


@pytest.mark.parametrize("package", ["oracle", "oracle_host", "hardware"])
def test_there_is_no_import_cycle(package):
    assert cycle_in(package) is None


def test_a_cycle_through_a_function_would_be_found(tmp_path, monkeypatch):
    files = {"__init__": "", "a": "from ring import b", "b": "def f():\n    import ring.a"}
    (tmp_path / "ring").mkdir()
    for name, source in files.items():
        (tmp_path / f"ring/{name}.py").write_text(source, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    assert "ring.a imports ring.b" in cycle_in("ring")
