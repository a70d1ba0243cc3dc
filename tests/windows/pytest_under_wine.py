"""Runs pytest on the zip's Python. The first argument is the folder that holds pytest."""

import asyncio  # noqa: F401  (before the stand-in for ssl, which it would try to use)
import ctypes
import runpy
import sys
from unittest.mock import Mock

# Wine 8 lacks this, and pyserial looks it up as its search for ports is imported.
ctypes.WinDLL.CM_MapCrToWin32Err = Mock(return_value=0)
# The zip has no OpenSSL. The tests' WebSocket client imports it, though it does not use it.
sys.modules["ssl"] = Mock(SSLSocket=type("SSLSocket", (), {}), SSLError=OSError)
sys.path.append(sys.argv.pop(1))
runpy.run_module("pytest", run_name="__main__")
