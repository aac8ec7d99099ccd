#!/usr/bin/env bash
# Builds the oracle into .cache/oracle/. The first run installs Rust, wasm-pack, binaryen (2 GB,
# with micromamba) and wasm-bindgen into .tools/, and takes minutes.
set -euo pipefail
cd "$(dirname "$0")/../.."

RUST_VERSION=1.96
rust=$PWD/.tools/rust
bindgen=$PWD/.tools/wasm-bindgen
export PATH=$rust/bin:$bindgen/bin:$PATH

if [ ! -x "$rust/bin/wasm-pack" ]; then
  micromamba create --yes --quiet --prefix "$rust" --channel conda-forge wasm-pack=0.14 \
    binaryen=121 "rust=$RUST_VERSION" "rust-std-wasm32-unknown-unknown=$RUST_VERSION"
fi

# The command must have the version of the library. Cargo does nothing when it is installed.
bindgen_version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"$/\1/p' test/oracle/Cargo.toml)
CARGO_PROFILE_DEV_DEBUG=false cargo install --debug --locked --root "$bindgen" \
  --bin wasm-bindgen --version "$bindgen_version" wasm-bindgen-cli

CARGO_TARGET_DIR=$PWD/.cache/oracle-target wasm-pack build --release --target web \
  --mode no-install --no-typescript --out-dir "$PWD/.cache/oracle" --out-name oracle test/oracle
