# The C API as a library that stands alone, for Windows and for Unity's package.
# shellcheck shell=bash disable=SC2154

windows_build=$root/build-windows

# build_in FOLDER TARGET [CMAKE FLAGS]
build_in() {
  cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "${@:3}" >/dev/null
  cmake --build "$1" --target "$2" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" >&2
}

check_dll_imports() {
  local imports
  imports=$(x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/.*DLL Name: //p')
  echo "${1##*/} imports ${imports//$'\n'/, }" >&2
  if grep -qviE '^(kernel32|msvcrt)\.dll$' <<<"$imports"; then
    echo "Windows does not come with all of those." >&2
    exit 1
  fi
}

# Wine would otherwise offer to download its .NET and its browser.
in_wine() {
  mkdir -p "$windows_build"
  WINEPREFIX=$windows_build/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" wine "$@"
}

build_dll() {
  build_in "$windows_build" statecast_c -DSTATECAST_CORE_ONLY=ON \
    --toolchain "$root/cmake/mingw.cmake"
  check_dll_imports "$windows_build/bin/statecast.dll"
}

test_dll() {
  # The room that makes the test's frames runs on this machine, and need not be fast.
  build_in "$windows_build/host" c_capture -DSTATECAST_TESTS=ON -DCMAKE_BUILD_TYPE=None
  cd "$windows_build/bin" || exit
  "$windows_build/host/tests/bin/c_capture" capture.bin
  x86_64-w64-mingw32-gcc-posix -std=c99 -Wall -Wextra -Wpedantic -Werror \
    -I"$root/client/c/include" "$root/tests/client/c/api_test.c" statecast.dll -o c_api_test.exe
  in_wine c_api_test.exe capture.bin
}

build_unity_package() {
  build_dll
  build_in "$root/build-core" statecast_c -DSTATECAST_CORE_ONLY=ON
  python3 "$root/scripts/unity_package.py" "$root/build/unity" \
    --windows "$windows_build/bin/statecast.dll" --linux "$root/build-core/lib/libstatecast.so"
}
