# What is slow and seldom breaks, and so is checked before a release and not in CI.
# shellcheck shell=bash disable=SC2154

# CI checks the pinned hashes with GCC at -O3 and Clang at -O1.
check_compiler_matrix() {
  local corner folder
  for corner in g++:O0 clang++-19:O0 clang++-19:O3; do
    folder=$root/build-check/${corner/:/-}
    build_in "$folder" determinism_tests -DSTATECAST_TESTS=ON -DCMAKE_BUILD_TYPE=None \
      -DCMAKE_CXX_COMPILER="${corner%:*}" -DCMAKE_CXX_FLAGS="-${corner#*:}"
    "$folder/tests/bin/determinism_tests"
  done
}

# Other projects compile one file at a time, with no precompiled header to supply an #include.
check_plain_build() {
  build_in "$root/build-check/plain" all -DCMAKE_UNITY_BUILD=OFF -DCMAKE_BUILD_TYPE=None \
    -DSTATECAST_WERROR=ON
}

check_fetch_content() {
  require "${csharp_packages[@]}"
  build test
  ctest --test-dir "$root/build" --output-on-failure --no-tests=error --label-regex release-check
}

check_long_tests_sanitized() {
  build sanitize
  ctest --test-dir "$root/build-sanitize" --output-on-failure --no-tests=error --label-regex long
}

check_fuzzers() { "$root/tests/fuzz/fuzz.sh" "${STATECAST_FUZZ_SECONDS:-120}"; }

check_windows() (
  require "${mingw_packages[@]}" "${wine_packages[@]}"
  build_dll
  test_dll
)

check_godot() {
  require "${wine_packages[@]}"
  check_addon
}

check_aarch64() {
  require "${aarch64_packages[@]}"
  build_for_aarch64
  on_aarch64 tests/bin/determinism_tests
  build release
  replay_on_aarch64 tests/determinism/brawl
  replay_on_aarch64 examples/dungeon
}

# release_check [CHECK...]
release_check() {
  local check checks=(
    compiler_matrix plain_build fetch_content long_tests_sanitized fuzzers windows godot aarch64
  )
  for check in "$@"; do
    [[ " ${checks[*]} " == *" $check "* ]] && continue
    echo "run: no check named \"$check\"; there are: ${checks[*]}" >&2
    exit 2
  done
  (($# == 0)) || checks=("$@")
  for check in "${checks[@]}"; do
    echo "== $check" >&2
    "check_$check"
  done
  echo "Passed: ${checks[*]}" >&2
}
