# The tests on each system. `.ci/run` has the further checks, which need only one.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    env:
      # The tests write their own files without naming an encoding. The product always names one.
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install WebKit's driver and SCOWL # The runners have Chrome, Firefox and Node.
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq -y --no-install-recommends webkit2gtk-driver xvfb fonts-liberation scowl
      - name: Install guesstree
        run: python -m pip install --editable ".[dev]"
      - name: Run the tests # GitHub sets CI=true, so a test that lacks a dependency fails.
        run: python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile
