"""The dependencies. All else is in `pyproject.toml`, where no marker can tell musl from glibc."""

import platform
import sys

from setuptools import setup

# Where the pinned Numba has a wheel. Elsewhere guesstree installs without it: it plays, but cannot search.
HAS_WHEEL = [
    "sys_platform == 'linux' and (platform_machine == 'x86_64' or platform_machine == 'aarch64')",
    "sys_platform == 'darwin' and platform_machine == 'arm64'",
    "sys_platform == 'win32' and platform_machine == 'AMD64'",
    "sys_platform == 'win32' and platform_machine == 'ARM64' and python_version >= '3.12'",
]
NUMBA = "numba>=0.68,<0.69; " + " or ".join(f"({marker})" for marker in HAS_WHEEL)
OTHERS = [
    "chardet>=7",
    "filelock>=4",
    "numpy>=2",
    "orjson>=3.9.15",
    "platformdirs>=4.16",
    "psutil>=7",
    "Pygments>=2.18",
    "PyYAML>=6.0.1",
    "regex>=2024.11.6",
    "tqdm>=4.66",
    "typer>=0.28,<0.29",
    "wcwidth>=0.9.5",
    # For a console's keyboard, its colours, and a file that another program has open.
    "blessed>=1.53; sys_platform == 'win32'",
    "colorama>=0.4.6; sys_platform == 'win32'",
    "tenacity>=9; sys_platform == 'win32'",
]

lacks_glibc = sys.platform == "linux" and platform.libc_ver()[0] != "glibc"
setup(install_requires=OTHERS if lacks_glibc else [NUMBA, *OTHERS])
