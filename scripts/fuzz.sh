#!/usr/bin/env bash
# Runs libFuzzer on each reader for so many seconds (default 120), two at a time. Needs a C++
# compiler. An input that fails is left in target/fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-120}
work=target/fuzz
host=$(rustc -vV | sed -n 's/^host: //p')

coverage='-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4'
for kind in inline-8bit-counters pc-table trace-compares; do
  coverage+=" -Cllvm-args=-sanitizer-coverage-$kind"
done

# `cargo install --git` refuses a repository that holds a second package with a binary.
mkdir -p "$work"
cp Cargo.lock "$work"
cat >"$work/Cargo.toml" <<'END'
[package]
name = "solverlab-fuzz"
edition = "2024"

[[bin]]
name = "readers"
path = "../../scripts/fuzz_target.rs"

[dependencies]
libfuzzer-sys = "0.4"
solverlab = { path = "../.." }

[profile.release]
opt-level = 2
debug-assertions = true

[workspace]
END
# With a --target, build scripts are left without the instrumentation.
RUSTFLAGS="--cfg fuzzing $coverage" cargo build --quiet --release --target "$host" \
  --manifest-path "$work/Cargo.toml" --target-dir "$work"

fuzz() {
  local reader=$1 status=0
  shift
  mkdir -p "$work/$reader"
  cp "$@" "$work/$reader"
  READER=$reader "$work/$host/release/readers" -max_total_time="$seconds" -timeout=10 \
    -artifact_prefix="$work/$reader-" "$work/$reader" 2>"$work/$reader.log" || status=$?
  echo "$reader: $(tail -n 1 "$work/$reader.log")"
  return "$status"
}

status=0
fuzz cases tests/fixtures/*.txt tests/fixtures/locks.jsonl &
fuzz measurements tests/fixtures/{timings.csv,hyperfine.json,google-benchmark.json} tests/measurements/* || status=1
wait $! || status=1
fuzz results tests/fixtures/results-*.json &
fuzz sources tests/solutions/* || status=1
wait $! || status=1
fuzz manifests tests/fixtures/{problem,format}.toml &
fuzz messages tests/fixtures/messages.jsonl || status=1
wait $! || status=1
fuzz statements tests/statements/{function.*,class.txt} || status=1
exit "$status"
