#!/usr/bin/env bash
# Builds the oracle into .cache/oracle/. It needs rustup and micromamba. The first run installs
# wasm-pack, binaryen and wasm-bindgen into .tools/, and takes minutes.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=$PWD/.tools/oracle
bindgen=$PWD/.tools/wasm-bindgen
export PATH=$tools/bin:$bindgen/bin:$PATH

rustup target add wasm32-unknown-unknown
if [ ! -x "$tools/bin/wasm-pack" ]; then
  micromamba create --yes --quiet --prefix "$tools" --channel conda-forge wasm-pack=0.14 binaryen=121
fi

# The command must have the version of the library. Cargo does nothing when it is installed.
bindgen_version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"$/\1/p' test/oracle/Cargo.toml)
CARGO_PROFILE_DEV_DEBUG=false cargo install --debug --locked --root "$bindgen" \
  --bin wasm-bindgen --version "$bindgen_version" wasm-bindgen-cli

CARGO_TARGET_DIR=$PWD/.cache/oracle-target wasm-pack build --release --target web \
  --mode no-install --no-typescript --out-dir "$PWD/.cache/oracle" --out-name oracle test/oracle
