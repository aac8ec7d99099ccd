#!/usr/bin/env bash
# Builds the oracle into .cache/oracle/. It needs rustup and micromamba. The first run installs
# wasm-pack, binaryen and wasm-bindgen into .tools/, and takes minutes.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=$PWD/.tools/oracle
export PATH=$tools/bin:$PATH

rustup target add wasm32-unknown-unknown
if [ ! -x "$tools/bin/wasm-opt" ]; then
  micromamba create --yes --quiet --prefix "$tools" --channel conda-forge binaryen=121
fi

# Cargo does nothing for a command that is installed.
install_command() {
  CARGO_PROFILE_DEV_DEBUG=false cargo install --debug --locked --root "$tools" "$@"
}

# wasm-bindgen must have the version of the library.
bindgen_version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"$/\1/p' test/oracle/Cargo.toml)
install_command --bin wasm-bindgen --version "$bindgen_version" wasm-bindgen-cli
install_command --version 0.15.2 wasm-pack

CARGO_TARGET_DIR=$PWD/.cache/oracle-target wasm-pack build --release --target web \
  --mode no-install --no-typescript --out-dir "$PWD/.cache/oracle" --out-name oracle test/oracle
