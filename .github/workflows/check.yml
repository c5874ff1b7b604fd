name: Check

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
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: python:3.11-bookworm
      # The tests make network namespaces.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: bash .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # Not in a virtual environment: on Windows its python.exe only starts another, which tests would mistake for ours.
      - run: python -m pip install --prefer-binary --constraint scripts/tested-versions.txt --editable ".[dev,midi]"
      - run: python -m pytest --numprocesses=3 --dist=worksteal -ra

  installer:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y nsis binutils-mingw-w64-x86-64 libegl1
      - run: python -m pip install --prefer-binary --constraint scripts/tested-versions.txt --editable ".[dev]"
      - run: python tested_versions.py check && python -m installer
        working-directory: scripts
      - uses: actions/upload-artifact@v4
        with:
          name: installer
          path: dist/showctl-*-setup.exe
          if-no-files-found: error

  installed:
    needs: installer
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: installer
      - name: Install, play both demos and uninstall
        shell: pwsh
        run: |
          $ErrorActionPreference = "Stop"
          $PSNativeCommandUseErrorActionPreference = $true
          $setup = Start-Process (Get-Item showctl-*-setup.exe).FullName /S -Wait -PassThru
          if ($setup.ExitCode) { throw "The installer gave $($setup.ExitCode)" }
          $env:Path = [Environment]::GetEnvironmentVariable("Path", "User")
          showctl demo jeopardy --auto --headless
          showctl demo fifth-grader --auto --headless
          $folder = "$env:LOCALAPPDATA\Programs\showctl"
          Start-Process "$folder\uninstall-showctl.exe" /S -Wait
          if (Test-Path $folder) { throw "The uninstaller left $folder" }
