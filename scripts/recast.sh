#!/usr/bin/env bash
# Usage: scripts/recast.sh FOLDER
#
# Builds Debian's Recast and Detour into FOLDER with $CXX, to replace Debian's own two libraries.
# On Arm those use fused multiply-add, which rounds differently and so changes a game's results.
set -euo pipefail

folder=$(realpath -m "${1:?Usage: scripts/recast.sh FOLDER}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The source comes from where this machine gets Debian's packages. Its own lists are left alone.
chmod a+rx .
mkdir -p lists/partial download "$folder"
[[ $(id -u) != 0 ]] || chown _apt download
# shellcheck disable=SC2016
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
  sort -u >sources.list
if [[ ! -s sources.list ]]; then
  echo "apt has no lists of Debian's packages. As root, run: apt-get update" >&2
  exit 1
fi
apt=(apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
  -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work")
"${apt[@]}" update >&2 || true
version=$(dpkg-query --show --showformat='${source:Version}' librecast-dev)
(cd download && "${apt[@]}" source "recastnavigation=$version" >&2)

for name in Recast Detour; do
  sources=$(echo download/recastnavigation-*/$name)
  "${CXX:-g++}" -O2 -ffp-contract=off -fPIC -shared -s -Wl,-soname,lib$name.so.1 \
    -I"$sources/Include" "$sources"/Source/*.cpp -o "$folder/lib$name.so.1"
done
