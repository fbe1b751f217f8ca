# Gets Godot 4.
# shellcheck shell=bash disable=SC2154

godot_build=$root/build-godot
engine=$godot_build/engine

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
  if [[ $version != 4.* ]]; then
    echo "GODOT must name a Godot 4 program, but \"$GODOT\" gives the version \"$version\"." >&2
    exit 1
  fi
  echo "Godot $version: $GODOT" >&2
}
