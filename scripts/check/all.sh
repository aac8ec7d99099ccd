#!/usr/bin/env bash
# The long form of every check: all curves, compilers and levels. It takes hours.
set -euo pipefail
cd "$(dirname "$0")/../.."

bash .ci/tools
node scripts/setup.js
node scripts/check/taint.ts --all
node scripts/check/memory.ts --all
node scripts/check/timing.ts --all
npm run test:load
bash test/oracle/build.sh
node test/oracle/compare.js
