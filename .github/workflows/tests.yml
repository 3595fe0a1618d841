# The README's tests on the three systems. `.ci/run` is the full suite, for Linux.
name: Tests

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    name: ${{ matrix.system }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.13", "3.15"] # the newest with Arcade 3.3, and the newest with Arcade 4
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install software OpenGL
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl1 libgl1 libgl1-mesa-dri libglu1-mesa fontconfig fonts-dejavu-core
      - run: python -m pip install -e ".[test]"
      # A runner with no OpenGL 3.3 skips the tests that draw. This step says whether it has any.
      - run: dojo doctor
        continue-on-error: true
      - run: pytest -rs
      - name: Grade in the runner's own browser
        run: pytest --slow -rs tests/workers/test_browser.py tests/grading/test_isolation.py
