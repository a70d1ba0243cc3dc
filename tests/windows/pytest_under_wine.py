"""Runs pytest on the zip's Python. The first argument is the folder that holds pytest."""

import ctypes
import runpy
import sys
from unittest.mock import Mock

# Wine 8 lacks this, and pyserial looks it up as its search for ports is imported.
ctypes.WinDLL.CM_MapCrToWin32Err = Mock(return_value=0)
sys.path.append(sys.argv.pop(1))
runpy.run_module("pytest", run_name="__main__")
