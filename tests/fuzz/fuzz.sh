#!/usr/bin/env bash
# tests/fuzz/fuzz.sh SECONDS [TARGET...]
#
# Builds the fuzzers with coverage, AddressSanitizer and UBSan, and runs each target for SECONDS, as
# many at once as there are cores. Corpora, logs and failing inputs stay in build-fuzz/runs.
# STATECAST_OPTIMISE=1 takes longer to build, and runs faster.
set -euo pipefail

if [[ ! ${1:-} =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 SECONDS [TARGET...]" >&2
  exit 2
fi
seconds=$1
shift
targets=(frames program client_messages channel packets connect_token signed_token join_body
  join_answer recording_file recording_blocks expressions)
if (($# > 0)); then targets=("$@"); fi

cd "$(dirname "$0")/../.."
cmake --preset sanitize -B build-fuzz --log-level=WARNING -DSTATECAST_FUZZ=ON \
  -DCMAKE_CXX_FLAGS_DEBUG="-O${STATECAST_OPTIMISE:-0} -g1 -gdwarf-4 -fsanitize=fuzzer-no-link" \
  >/dev/null
cmake --build build-fuzz --parallel "$(nproc)" --target expression_fuzzer network_fuzzer >&2

fuzz() {
  local folder=build-fuzz/runs/$1
  mkdir -p "$folder/corpus"
  local command=(build-fuzz/tests/bin/network_fuzzer --target="$1" --seeds="$folder/corpus"
    "$folder/corpus")
  if [[ $1 == expressions ]]; then
    command=(build-fuzz/tests/bin/expression_fuzzer "$folder/corpus" tests/fuzz/expressions)
  fi
  if ASAN_OPTIONS=allow_addr2line=1 "${command[@]}" -max_total_time="$seconds" -timeout=20 \
    -print_funcs=0 -artifact_prefix="$folder/" >"$folder/log" 2>&1; then
    echo "$1: $(grep DONE "$folder/log")"
  else
    echo "$1: FAILED; see $folder/log"
    return 1
  fi
}
export -f fuzz
export seconds
printf '%s\n' "${targets[@]}" | xargs -P "$(nproc)" -I {} bash -c 'fuzz "$@"' fuzz {}
