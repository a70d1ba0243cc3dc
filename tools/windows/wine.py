"""Builds the zip and tests it under Wine. Other arguments go to pytest.

python -m tools.windows.wine
"""

import os
import shutil
import subprocess
import sys

from tools.windows.build import CHECKOUT, build, describe

if __name__ == "__main__":
    if not shutil.which("wine"):
        sys.exit("Wine is not installed. On Debian: apt-get install wine64 wine")
    packed = build()
    print(describe(packed), flush=True)
    tests = [sys.executable, "-m", "pytest", "tests/windows/test_zip.py", *sys.argv[1:]]
    variables = os.environ | {"ORACLE_WINDOWS_ZIP": str(packed)}
    sys.exit(subprocess.call(tests, cwd=CHECKOUT, env=variables))
