#!/usr/bin/env bash
# Fuzzes each reader in turn, starting from the frozen samples. Usage: fuzz.sh [SECONDS] [READER]...
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh
need_fuzzer

# The same versions as the product.
cp Cargo.lock fuzz/
seconds=${1:-600}
readers=("${@:2}")
[ ${#readers[@]} -gt 0 ] || readers=(link edit scenario design record exercise submission form archive progress-file resume workshop replay import target)
for reader in "${readers[@]}"; do
  corpus=fuzz/corpus/$reader
  mkdir -p "$corpus"
  # Each version's samples have the same names, so a copy's name holds its folder.
  for sample in tests/frozen/v*/"$reader"*; do cp "$sample" "$corpus/${sample//\//-}"; done
  # The code is all safe Rust, so a sanitizer would only slow it down.
  READER=$reader cargo fuzz run --sanitizer none read "$corpus" -- -max_total_time="$seconds" -max_len=32768
done
