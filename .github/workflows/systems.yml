# Follows the README on each system, as an editor would.
name: Systems

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-latest, python: python3}
          - {os: macos-latest, python: python3}
          - {os: windows-latest, python: python}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash -el {0} # A login shell, in which conda works.
    steps:
      - uses: actions/checkout@v4
      - uses: conda-incubator/setup-miniconda@v3
        with:
          miniforge-version: latest
          activate-environment: ""

      - name: Install
        run: conda env create -f environment.yml

      - name: Open the workbench
        run: |
          conda activate zinepress
          cd "$RUNNER_TEMP"
          zinepress -C my-desk open --no-browser > address.txt &
          trap 'kill $!' EXIT
          for _ in $(seq 60); do grep -q http address.txt && break; sleep 1; done
          curl --fail --silent --show-error --location --cookie-jar cookies.txt --output page.html \
            "$(grep -o 'http[[:graph:]]*' address.txt)"

      # Without Pango a build only warns, so these steps look for the PDFs.
      - name: Build a new desk
        run: |
          conda activate zinepress
          cd "$RUNNER_TEMP"
          zinepress init "Łukasz's desk"
          zinepress -C "Łukasz's desk" build
          test -s "Łukasz's desk/out/print/my-zine-1.pdf"

      - name: Build the samples
        run: |
          conda activate zinepress
          ${{ matrix.python }} publish.py
          ${{ matrix.python }} publish.py -C examples/demonstration
          ls out/print/*.pdf examples/demonstration/out/print/*.pdf

      - name: Test
        run: |
          conda activate zinepress
          ${{ matrix.python }} publish.py test
