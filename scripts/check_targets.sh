#!/usr/bin/env bash
# Shows that `cargo check` passes with the manifest's oldest Rust: here, and for macOS and Windows.
# So does a crate that uses ours with the newest dependencies.
# It takes the toolchain from conda-forge if micromamba is installed, and else from rustup.
set -euo pipefail
cd "$(dirname "$0")/.."
oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
targets=(x86_64-apple-darwin x86_64-pc-windows-msvc)
export CARGO_TARGET_DIR=$PWD/target/oldest

if command -v micromamba >/dev/null; then
  prefix=$PWD/target/rust-$oldest
  packages=("rust=$oldest")
  for target in "${targets[@]}"; do
    packages+=("rust-std-$target=$oldest")
  done
  [ -x "$prefix/bin/cargo" ] || micromamba create -q -y -p "$prefix" -c conda-forge "${packages[@]}"
  export RUSTC=$prefix/bin/rustc
  cargo=("$prefix/bin/cargo")
else
  rustup toolchain install "$oldest" --profile minimal --target "${targets[0]},${targets[1]}"
  cargo=(rustup run "$oldest" cargo)
fi

"${cargo[@]}" --version
"${cargo[@]}" check --locked --quiet
echo "ok: this machine"

# Our lock file does not bind a user, and before edition 2024 Cargo ignores which Rust a version needs.
user=$CARGO_TARGET_DIR/user
rm -rf "$user"
mkdir -p "$user/src"
: >"$user/src/lib.rs"
cat >"$user/Cargo.toml" <<'END'
[workspace]
[package]
name = "user"
edition = "2021"
[dependencies]
solverlab = { path = "../../.." }
END
"${cargo[@]}" check --quiet --manifest-path "$user/Cargo.toml"
echo "ok: the newest dependencies"

# A dependency of criterion compiles a little C, which a check never links. So an empty library will
# do, and no C compiler for the target is needed.
archiver=$CARGO_TARGET_DIR/empty-library
cat >"$archiver" <<'END'
#!/bin/sh
for word; do case $word in *.a) : >"${word#-out:}" ;; esac; done
END
chmod +x "$archiver"
for target in "${targets[@]}"; do
  CC=true AR=$archiver "${cargo[@]}" check --locked --quiet --target "$target"
  echo "ok: $target"
done
