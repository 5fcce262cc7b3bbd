"""Command lines, quoted as this system wants them."""

import shlex
import subprocess
import sys


def command_line(words):
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
