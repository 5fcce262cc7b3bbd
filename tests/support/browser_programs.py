"""Find a browser or its driver. What is missing skips a test, which conftest.py makes a failure in CI."""

import shutil

import pytest

import_driver = pytest.importorskip


def find_program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]} on PATH")
