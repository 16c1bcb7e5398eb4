#!/usr/bin/env bash
# Measures a default run into reports/reference. Run nothing else meanwhile.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo bench -- --out reports/reference
