"""Shrunken firmware does what its source does, or is refused with its file and line."""

import sys
from importlib import import_module, invalidate_caches

import pytest

from oracle_host.errors import OracleError
from oracle_host.install.shrink import shrink

NUMBERS = "LOW = -2\nHIGH = 1 << 3\nON = True\nNAME = 'x'\ndef high():\n    return HIGH\n"
OTHERS = {
    "__init__": "",
    "a": NUMBERS,
    "b": "HIGH = 99\ndef high():\n    return HIGH\n",
    "again": "from oracle.a import HIGH\nfrom oracle import a\n",
    "loud": "import sys\nSIZE = 1\nsys.path.append('x')\n",
    "circle": "ROUND = 7\ndef back():\n    from oracle.main import LATE\n    return LATE\n",
}


def firmware(main):
    return {
        f"/lib/oracle/{name}.py": text.encode() for name, text in (OTHERS | {"main": main}).items()
    }


@pytest.fixture
def result_of(tmp_path, monkeypatch):
    """Imports these files as the `oracle` package, with Python's own import system."""

    def run(files, folder):
        for path, content in files.items():
            (tmp_path / folder / path[1:]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / folder / path[1:]).write_bytes(content)
        real = {name: sys.modules.pop(name) for name in loaded()}
        try:
            with monkeypatch.context() as patch:
                patch.syspath_prepend(tmp_path / folder / "lib")
                invalidate_caches()
                return repr(import_module("oracle.main").result)
        finally:
            for name in loaded():
                del sys.modules[name]
            sys.modules.update(real)

    def loaded():
        return [name for name in sys.modules if name.partition(".")[0] == "oracle"]

    return run


FOLDED = [
    "from oracle.a import LOW, HIGH as TOP, ON\nresult = LOW ** TOP, ON",
    "import oracle.a\nresult = oracle.a.HIGH",
    "import oracle.a as numbers\nresult = numbers.HIGH",
    "from . import a\nfrom .b import HIGH\nresult = a.HIGH, HIGH",
    "from oracle import again\nfrom oracle.again import HIGH\nresult = HIGH, again.a.LOW",
    "def f():\n    return LATE\nLATE = 4\nresult = f()",
    "from oracle.circle import ROUND, back\nLATE = ROUND + 1\nresult = back()",
    "SIZE = 1\ndef f(SIZE, more=SIZE):\n    return SIZE, more\nresult = f(2)",
    "SIZE = 2\nresult = [SIZE for SIZE in range(SIZE)], SIZE",
    "SIZE = 2\nresult = (lambda SIZE=SIZE + 1: SIZE)(), SIZE",
    "SIZE = 2\nresult = [(SIZE := n) for n in (5, 6)], SIZE",
    "SIZE = 1\nclass A:\n    SIZE = 2\n    def f(self):\n        return SIZE, self.SIZE\n"
    "result = A().f()",
    "SIZE = 1\nSIZE += 1\nresult = SIZE",
    "SIZE = 1\ndef f():\n    return SIZE\nSIZE = 2\nresult = f()",
    "SIZE = 1\nif len('a'):\n    SIZE = 2\nresult = SIZE",
    "SIZE = 1\ndef f():\n    global SIZE\n    SIZE = 2\nf()\nresult = SIZE",
    "def f():\n    from oracle.a import HIGH\n    return HIGH\n"
    "def g():\n    from oracle.b import HIGH\n    yield HIGH\nHIGH = 3\nresult = f(), *g(), HIGH",
    "from oracle import a\nclass B:\n    HIGH = 5\ndef f(a):\n    return a.HIGH\nresult = f(B)",
    "if len('a'):\n    from oracle.a import HIGH\nresult = HIGH",
    "if len('a'):\n    from oracle import a as m\nelse:\n    from oracle import b as m\n"
    "result = m.high()",
    "from oracle import a, b\nresult = [m.high() for m in (a, b)], getattr(a, 'NAME')",
    "TYPE_CHECKING = False\nif TYPE_CHECKING:\n    result = 1\nelse:\n    result = 2",
    "SIZE = 258\nHALF = SIZE / 2\nresult = SIZE.to_bytes(2, 'big'), HALF, f'{SIZE:>5}'",
    "import sys\nfrom oracle.a import high\ndel sys.modules['oracle.a']\nresult = high()",
]


@pytest.mark.parametrize("main", FOLDED, ids=range(len(FOLDED)))
def test_shrunken_code_gives_the_same_result(result_of, main):
    shrunken = shrink(firmware(main))
    assert b"HIGH" not in shrunken["/lib/oracle/a.py"]
    assert result_of(shrunken, "shrunken") == result_of(firmware(main), "source")


# The last line of each, unless another is marked, is the one that shrinking would break.
REFUSED = [
    "result = 1\nfrom oracle.a import *",
    "from oracle import a\nresult = getattr(a, 'HIGH')",
    "from oracle import a\nresult = getattr(a, 'HI' + 'GH')",
    "from oracle import a\nresult = hasattr(a, 'HIGH')",
    "from oracle import a\nresult = dir(a)",
    "from oracle import a\nresult = a.__dict__['HIGH']",
    "from oracle import a\nkept = a\nresult = kept.HIGH",
    "from oracle import a\nresult = (lambda module: getattr(module, 'HIGH'))(a)",
    "import oracle.a\nkept = oracle\nresult = kept.a.HIGH",
    "import sys, oracle.a\nresult = sys.modules['oracle.a'].HIGH",
    "import sys, oracle.a\nresult = sys.modules.get('oracle.a').HIGH",
    "result = __import__('oracle.a').a.HIGH",
    "from oracle import a\nresult = a.HIGH = 3",
    "SIZE = 1\nresult = globals()['SIZE']",
    "SIZE = 1\nresult = eval('SIZE')",
    "SIZE = 1\nclass A:\n    SIZE = SIZE + 1  # here\nresult = A.SIZE",
    "class A:\n    from oracle.a import HIGH  # here\nresult = A.HIGH",
    "from oracle.a import HIGH  # here\nHIGH += 1\nresult = 0",
    "if len('a'):\n    from oracle import a as m\nelse:\n    from oracle import b as m\n"
    "result = m.HIGH",
    "def f():\n    from oracle.a import HIGH\n    def g():\n        nonlocal HIGH  # here\n"
    "result = f()",
    "result = 1\nfrom oracle.loud import SIZE",
    "words = {'a': 1}\nresult = f\"{words['a']}\"",
]


@pytest.mark.parametrize("main", REFUSED, ids=range(len(REFUSED)))
def test_correct_code_that_cannot_be_folded_is_refused_with_its_place(result_of, main):
    assert result_of(firmware(main), "source")
    line = main.partition("# here")[0].count("\n") + 1
    with pytest.raises(OracleError, match=rf"/lib/oracle/main\.py, line {line}: "):
        shrink(firmware(main))


def test_the_start_files_may_use_numbers_too():
    files = firmware("") | {"/boot.py": b"import oracle.a\nSIZE = oracle.a.HIGH"}
    assert shrink(files)["/boot.py"] == b"import oracle.a\nSIZE=8"
