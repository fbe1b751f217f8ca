# Gets Godot 4, builds the add-on, and tests it against the real server.
# shellcheck shell=bash disable=SC2154

godot_build=$root/build-godot
engine=$godot_build/engine
addon_zip=$godot_build/statecast-godot.zip

# Unpacks the Godot 4 of Debian's next release into a folder, with its libraries, which are too new
# to install beside the machine's own.
unpack_godot() {
  local packages=(godot godot-template-release libgl1 libglx-mesa0 libgl1-mesa-dri libxcursor1 libxi6
    libxinerama1 libxrandr2 libxkbcommon0)
  [[ $(cat "$engine/packages" 2>/dev/null) != "${packages[*]}" ]] || return 0

  local mirror
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
  if [[ -z $mirror ]]; then
    echo "apt knows no mirror of Debian. Run apt-get update, or set GODOT to a Godot 4 program." >&2
    exit 1
  fi

  local state=$godot_build/apt file
  rm -rf "$engine" "$state"
  mkdir -p "$engine" "$state"/{lists,archives}/partial "$state/sources.list.d"
  touch "$state/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" \
    >"$state/sources.list"
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$state/sources.list"
    -o Dir::Etc::SourceParts="$state/sources.list.d" -o Dir::State="$state"
    -o Dir::State::status="$state/status" -o Dir::Cache="$state")
  echo "Getting Godot 4 from $mirror" >&2
  "${apt[@]}" update --error-on=any >&2
  "${apt[@]}" install --download-only --no-install-recommends "${packages[@]}" >&2
  for file in "$state"/archives/*.deb; do dpkg-deb --extract "$file" "$engine"; done
  rm -rf "$state"

  # LD_LIBRARY_PATH would also reach the programs that Godot starts, such as the server.
  local libraries program
  libraries=$(echo "$engine"/usr/lib/*-linux-gnu)
  for program in "$engine"/usr/bin/godot{,-template-release}; do
    patchelf --set-interpreter "$(echo "$libraries"/ld-linux-*)" "$program"
    patchelf --force-rpath --set-rpath "$libraries:$libraries/pulseaudio" "$program"
  done
  # A library with a search path of its own does not inherit the program's.
  for file in "$libraries"/lib{pulse,LLVM}*.so.*; do patchelf --remove-rpath "$file"; done
  echo "${packages[*]}" >"$engine/packages"
}

# Sets GODOT, unless it names a program already.
find_godot() {
  if [[ -z ${GODOT:-} ]]; then
    require patchelf
    unpack_godot
    GODOT=$engine/usr/bin/godot
  fi
  local version
  version=$("$GODOT" --headless --version) || true
  # The add-on needs 4.4, and its tests need 4.5.
  if [[ ! $version =~ ^4\.([0-9]+) ]] || ((BASH_REMATCH[1] < 5)); then
    echo "GODOT must name Godot 4.5 or later, but \"$GODOT\" gives the version \"$version\"." >&2
    exit 1
  fi
  GODOT=$(realpath "$(command -v "$GODOT")")
  echo "Godot $version: $GODOT" >&2
}

# With none of the user's own settings or saved data.
headless_godot() {
  local home=$godot_build/user
  XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home XDG_CACHE_HOME=$home "$GODOT" --headless "$@"
}

build_godot_libraries() {
  local headers=$godot_build/include
  mkdir -p "$headers/new"
  (cd "$headers/new" && headless_godot --quiet --dump-gdextension-interface)
  # An unchanged header keeps its time, so nothing is compiled again.
  install --compare --mode=644 "$headers/new/gdextension_interface.h" "$headers"

  local flags=(-DSTATECAST_CORE_ONLY=ON -DSTATECAST_WERROR=ON -DSTATECAST_GODOT_HEADERS="$headers")
  build_in "$godot_build/linux" statecast_godot "${flags[@]}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
  build_in "$godot_build/windows" statecast_godot "${flags[@]}" --toolchain "$root/cmake/mingw.cmake"
  check_dll_imports "$godot_build/windows/lib/statecast_godot.dll"
}

pack_addon() {
  local stage=$godot_build/stage
  local addon=$stage/addons/statecast
  rm -rf "$stage" "$addon_zip"
  mkdir -p "$addon/bin"
  cp -r "$root/client/godot/addons/statecast" "$stage/addons"
  cp "$root/LICENSE" "$addon"
  cp "$godot_build"/{linux/lib/libstatecast_godot.so,windows/lib/statecast_godot.dll} "$addon/bin"
  (cd "$stage" && zip --quiet --recurse-paths "$addon_zip" addons --exclude '*.uid')
}

# Gives the add-on to the project in the folder $1, and imports that project.
install_addon() {
  rm -rf "$1/addons/statecast"
  unzip -q "$addon_zip" -d "$1"
  # A headless import crashes as it exits if it has found an extension that is not listed here.
  mkdir -p "$1/.godot"
  echo res://addons/statecast/statecast.gdextension >"$1/.godot/extension_list.cfg"
  headless_godot --quiet --path "$1" --import
}

# CI's linter cannot read the sources that need Godot's header.
lint_godot_library() {
  clang-tidy-22 --quiet -p "$godot_build/linux" --config-file="$root/.clang-tidy" \
    --extra-arg=-Wno-unknown-warning-option \
    "$godot_build"/linux/client/godot/native/CMakeFiles/*/Unity/*.cxx >&2
}

load_godot_dll() {
  if ! command -v wine >/dev/null; then
    echo "There is no Wine here, so statecast_godot.dll was not loaded." >&2
    return
  fi
  local program=$godot_build/windows/lib/load_dll.exe
  x86_64-w64-mingw32-gcc-posix -Wall -Wextra -Werror -I"$godot_build/include" \
    "$root/client/godot/tests/load_dll.c" -o "$program"
  in_wine "$program" statecast_godot.dll >&2
}

# test_addon [PATTERN]
test_addon() {
  # As deep in the checkout as client/godot, so that the tests find its games.
  local project=$godot_build/project
  rm -rf "$project" "$godot_build/user"
  mkdir -p "$project"
  cp -r "$root"/client/godot/{project.godot,tests} "$project"
  install_addon "$project"
  headless_godot --path "$project" --script tests/run.gd -- "$@"
}

# check_addon [PATTERN]
check_addon() {
  require "${mingw_packages[@]}" "${godot_packages[@]}"
  find_godot
  build_godot_libraries
  pack_addon
  install_addon "$root/examples/godot"
  lint_godot_library
  load_godot_dll
  [[ -n ${STATECAST:-} ]] || build release
  test_addon "$@"
  echo "The add-on is $addon_zip" >&2
}
