"""What the zip leaves out. It holds every other dependency that pyproject.toml lists."""

PYTHON = "3.12.14"

# Packages that no command of the technician's or the curator's imports.
LEFT_OUT_PACKAGES = (
    "typst",
    # What Adafruit's libraries need to drive hardware from a computer, or for their annotations.
    "adafruit-circuitpython-busdevice",
    "adafruit-circuitpython-pixelbuf",
    "adafruit-circuitpython-typing",
    "adafruit-platformdetect",
    "adafruit-pureio",
    "binho-host-adapter",
    "pyftdi",
    "sysv-ipc",
)

# Patterns within Lib/site-packages.
LEFT_OUT_OF_PACKAGES = (
    *("bin", "share", "examples", "**/tests", "**/*.pyi", "**/*.pxd", "**/*.pyx", "**/*.lib"),
    *("adafruit_blinka", "numpy/_core/include", "PIL/_avif*.pyd", "PIL/_webp*.pyd"),
    *("matplotlib/mpl-data/sample_data", "matplotlib/mpl-data/images"),
    "scipy/[cdfimno]*/",
    *("scipy/signal", "scipy/sparse", "scipy/spatial", "scipy/stats"),
)

# Patterns within conda's Python: those to take, and then those to drop again.
FROM_PYTHON = (
    *("python.exe", "python3*.dll", "DLLs/*.pyd", "Lib", "zlib.dll", "msvcp140.dll"),
    *("vcruntime140.dll", "vcruntime140_1.dll"),
    "ucrtbase.dll",  # Windows has its own, but Wine's is not complete enough for NumPy
)
FROM_PYTHONS_LIBRARIES = ("ffi-8.dll", "libbz2.dll", "libexpat.dll", "liblzma.dll", "sqlite3.dll")
LEFT_OUT_OF_PYTHON = (
    *("DLLs/_test*", "DLLs/*_test.pyd", "DLLs/xx*", "DLLs/_tkinter.pyd", "DLLs/_msi.pyd"),
    *("DLLs/_ssl.pyd", "DLLs/_hashlib.pyd"),  # nothing goes online, so OpenSSL is not needed
    "DLLs/_wmi.pyd",  # `platform` does without it, and it crashes Wine
    *("Lib/ensurepip", "Lib/idlelib", "Lib/lib2to3", "Lib/pydoc_data", "Lib/site-packages"),
    *("Lib/test", "Lib/tkinter", "Lib/turtledemo", "Lib/venv", "**/__pycache__"),
)
