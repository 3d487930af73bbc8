name: Tests and bundles

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - run: python dev.py run models install
      - run: python dev.py test
      - run: python dev.py check
        if: ${{ !cancelled() && runner.os == 'Linux' }}
      - run: python dev.py installs wheel
        env:
          QT_QPA_PLATFORM: offscreen

  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle needs a glibc at least as new as the one it was built on.
        system: [ubuntu-22.04, windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          # The newest for which gensim has a wheel.
          python-version: "3.13"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} python dev.py bundle
      - uses: actions/upload-artifact@v4
        with:
          name: aes-desk-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*.dmg
            dist/*.exe
          if-no-files-found: error
