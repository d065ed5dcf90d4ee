name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      UV_TORCH_BACKEND: cpu # without it, Linux gets several GB of CUDA
      PYTHONUTF8: "1" # for the tests' own files; the build job runs kc without it
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - run: python dev.py test

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, target: linux-x64 }
          - { os: ubuntu-22.04-arm, target: linux-arm64 }
          - { os: windows-2025, target: win32-x64 }
          - { os: macos-15, target: darwin-arm64 }
          - { os: macos-15-intel, target: darwin-x64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      UV_MANAGED_PYTHON: "1" # uv's own Pythons also run on older systems than the runner's
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v5
        with:
          node-version: "26"
      - run: python dev.py build
      - name: Try the standalone programs, and installs on the oldest and newest Python
        run: |
          python -m pip install --quiet --editable ".[test]"
          python -m pytest tests/installs/test_programs.py
      - uses: actions/upload-artifact@v4
        with:
          name: kc-${{ matrix.target }}
          path: |
            dist/kc-hints-${{ matrix.target }}.vsix
            dist/kc-${{ matrix.target }}.zip
          if-no-files-found: error
