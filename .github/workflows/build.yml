name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build needs the glibc of the system that built it, so this is the oldest.
          - os: ubuntu-22.04
            python: "3.11"
            program: dist/overfitlab/overfitlab
          - os: windows-2025
            python: "3.12"
            program: dist/overfitlab/overfitlab.exe
          - os: macos-15
            python: "3.12"
            program: dist/Overfit Lab.app/Contents/MacOS/overfitlab
          - os: macos-15-intel
            python: "3.12"
            program: dist/Overfit Lab.app/Contents/MacOS/overfitlab
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: requirements/*.txt

      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: sudo sh scripts/system-libraries.sh "$(command -v python)"
      - name: Install OpenMP, for the libraries that the tests compare with
        if: runner.os == 'macOS'
        run: brew install libomp
      - name: Install
        run: |
          python -m pip install --requirement requirements/app.txt --requirement requirements/dev.txt
          python -m pip install --no-deps --editable .

      - name: Lint
        if: runner.os == 'Linux'
        run: ruff check . && ruff format --check . && mypy && lint-imports
      - name: Test
        run: pytest --quiet --numprocesses auto
      - name: Build
        run: pyinstaller --noconfirm --log-level WARN build.spec
      - name: Check the build
        working-directory: build
        env:
          PROGRAM: ${{ github.workspace }}/${{ matrix.program }}
        run: python ../scripts/try_commands.py "$PROGRAM"

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: |
            dist/*.tar.gz
            dist/*.zip
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Attach the archives and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum overfitlab-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes overfitlab-* SHA256SUMS
