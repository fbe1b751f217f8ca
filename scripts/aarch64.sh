# Cross-builds for 64-bit Arm, and runs the results under qemu.
# shellcheck shell=bash disable=SC2154

aarch64_build=$root/build-check/aarch64
sysroot=$aarch64_build/sysroot

# Unpacks the arm64 libraries into a folder. Some of them cannot be installed beside the machine's own.
make_sysroot() {
  local packages=("${library_packages[@]}" libc6-dev libgtest-dev libgmock-dev)
  [[ $(cat "$sysroot/packages" 2>/dev/null) != "${packages[*]}" ]] || return 0

  local state=$aarch64_build/apt file
  rm -rf "$sysroot" "$state"
  mkdir -p "$sysroot" "$state"/{lists,archives}/partial
  touch "$state/status"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state")
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install --download-only --no-install-recommends "${packages[@]}" >&2
  for file in "$state"/archives/*.deb; do dpkg-deb --extract "$file" "$sysroot"; done
  rm -rf "$state"

  # Absolute links, and the absolute paths in Draco's CMake package, would lead out of the folder.
  find "$sysroot" -type l -lname '/*' -print0 | while read -rd '' file; do
    ln -sfnr "$sysroot$(readlink "$file")" "$file"
  done
  sed -i "s|\"/usr|\"$sysroot/usr|g" "$sysroot"/usr/lib/aarch64-linux-gnu/cmake/draco/*.cmake
  # The build runs flatc, so that must be this machine's.
  ln -sf "$(command -v flatc)" "$sysroot/usr/bin/flatc"
  echo "${packages[*]}" >"$sysroot/packages"
}

build_for_aarch64() {
  make_sysroot
  if is_stale "$aarch64_build/recast/libDetour.so.1" "$root/scripts/recast.sh" "$sysroot/packages"; then
    CXX=aarch64-linux-gnu-g++ "$root/scripts/recast.sh" "$aarch64_build/recast"
  fi
  local target
  for target in determinism_tests statecast; do
    build_in "$aarch64_build/build" "$target" --toolchain "$root/cmake/aarch64.cmake" \
      -DCMAKE_SYSROOT="$sysroot" -DSTATECAST_TESTS=ON -DCMAKE_BUILD_TYPE=None \
      -DSTATECAST_OPTIMISE_SIMULATION=ON
  done
}

# Runs a program of the cross-build. With no cache folder, it must bake its own navmeshes.
on_aarch64() {
  qemu-aarch64 -L "$sysroot" -U HOME -U XDG_CACHE_HOME -E LD_LIBRARY_PATH="$aarch64_build/recast" \
    "$aarch64_build/build/$1" "${@:2}"
}

# Records the game $1 on this machine, and verifies the recording on Arm.
replay_on_aarch64() {
  local recording=$aarch64_build/replay.screc
  rm -f "$recording"
  "$root/build/bin/statecast" simulate "$root/$1" --ticks 6000 --bots 3 --record "$recording" >/dev/null
  on_aarch64 bin/statecast replay "$recording"
}
