"""Find a browser or its driver. What is missing skips a test on a developer's machine, but never in CI."""

import os
import shutil
from importlib import import_module

import pytest


def _unavailable(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def find_program(*names):
    return next(filter(None, map(shutil.which, names)), None) or _unavailable(f"needs {names[0]} on PATH")


def import_driver(module):
    try:
        return import_module(module)
    except ImportError:
        _unavailable(f"needs {module}")
