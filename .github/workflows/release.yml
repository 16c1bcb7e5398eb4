# Builds a wheel and an executable for each platform, and keeps them as artifacts of the run. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out dist
      - name: Try the wheel in a clean environment
        run: |
          python -m venv "$RUNNER_TEMP/trial"
          "$RUNNER_TEMP/trial/bin/pip" install dist/*.whl
          "$RUNNER_TEMP/trial/bin/solverlab" check examples/orders/orders.py --entry 'totals_*' --gen make_orders --out "$RUNNER_TEMP/report"
          tar -czf "solverlab-${{ matrix.target }}.tar.gz" LICENSE -C "$RUNNER_TEMP/trial/bin" solverlab
      - uses: actions/upload-artifact@v4
        with:
          name: solverlab-${{ matrix.target }}
          path: |
            dist/*.whl
            solverlab-*.tar.gz
          if-no-files-found: error
