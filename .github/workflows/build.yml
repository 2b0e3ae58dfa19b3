# Tests Hulldown and builds its bundle on the three systems. Most users have no compiler, and a bundle is how they get
# the compiled core.
name: Test and bundle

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
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle needs a C library as new as its builder's, so that is the oldest that Qt supports.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      HULLDOWN_BUILD: compiled
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt

      - name: Lint, test, bundle and test the bundle
        if: runner.os == 'Linux'
        run: .ci/run

      - name: Bundle
        if: runner.os != 'Linux'
        run: python run.py bundle
      - name: Test the bundle
        if: runner.os != 'Linux'
        run: python run.py test tests/bundle/test_bundle.py --numprocesses=0
      - name: Test
        if: runner.os != 'Linux'
        run: python run.py test

      # An artifact keeps neither links nor the right to execute, so the bundle goes in an archive that does.
      - name: Pack the bundle
        working-directory: dist
        run: |
          case "$RUNNER_OS" in
            Linux) tar -czf hulldown-linux.tar.gz hulldown ;;
            Windows) 7z a hulldown-windows.zip hulldown ;;
            macOS) ditto -c -k --keepParent Hulldown.app hulldown-macos.zip ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: hulldown-${{ runner.os }}
          path: dist/hulldown-*
          if-no-files-found: error
