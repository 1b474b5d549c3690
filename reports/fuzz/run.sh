#!/usr/bin/env bash
# Fuzzes each parser, or those named, for FUZZ_SECONDS (300). It needs cargo-fuzz and a C++ compiler.
# Findings land in artifacts/NAME/. Once mended, keep each in ../tests/hostile/inputs/NAME/.
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")"

generated=../../workloads/generated
binaries=../../workloads/tests/data
samples=../tests/samples

wavetune() {
    cargo run --quiet --manifest-path ../Cargo.toml -- "$@"
}

# Fills a corpus with valid inputs to start from.
seed() {
    local kernel target file corpus=corpus/$1 files=("../tests/hostile/inputs/$1"/*)
    mkdir -p "$corpus"
    case $1 in
    gcn_assembly) files+=("$generated"/gfx*/{collatz,reduce,sortnet}.s "$binaries/tables.s" "$samples/guard.s") ;;
    gcn_listing) files+=("$binaries"/*.lst) ;;
    gcn_object)
        cat "$binaries/tables.o" <(printf '\n--listing--\n') "$binaries/tables.o.lst" >"$corpus/object"
        cat "$binaries/tables.hsaco" <(printf '\n--listing--\n') "$binaries/tables.lst" >"$corpus/linked"
        ;;
    r600_text)
        for kernel in collatz histogram sortnet; do wavetune opt $kernel --target cypress -o "$corpus/$kernel"; done
        ;;
    r600_mir) files+=("$generated"/c*/{collatz,glob,reduce}.mir) ;;
    r600_object) files+=("$generated"/c*/*.o) ;;
    machine) files+=(../../sim/machines/*.toml "$samples"/machine-*) ;;
    params) files+=("$samples"/params-*) ;;
    profile)
        for target in gfx900 cypress; do
            wavetune profile reduce --target $target --knob size=256 -o "$corpus/$target" >/dev/null
        done
        ;;
    esac
    for file in "${files[@]}"; do cp "$file" "$corpus/$(cksum <"$file" | tr ' ' -)"; done
}

cargo fuzz build --fuzz-dir . --sanitizer none --codegen-units 16
status=0
names=("$@")
[ $# -gt 0 ] || mapfile -t names < <(cargo fuzz list --fuzz-dir .)
for name in "${names[@]}"; do
    seed "$name"
    cargo fuzz run --fuzz-dir . --sanitizer none --codegen-units 16 "$name" -- \
        -timeout=20 -max_total_time="${FUZZ_SECONDS:-300}" -print_final_stats=1 || status=1
done
exit $status
