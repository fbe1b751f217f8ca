# Builds and tests the container image. It needs no container engine, and no registry.
# shellcheck shell=bash disable=SC2154

image_build=$root/build-image

# Makes the image $1, which is Debian 12 less what Debian's slim images also leave out.
make_base_image() {
  require debootstrap
  local files=$image_build/base container
  rm -rf "$files"
  debootstrap --variant=minbase bookworm "$files" >&2
  rm -rf "$files"/usr/share/{info,locale,man}/* "$files"/var/{cache/apt,lib/apt/lists}/*
  find "$files/usr/share/doc" -type f ! -name copyright -delete
  container=$(buildah from scratch)
  buildah add --quiet "$container" "$files" / >/dev/null
  buildah commit --quiet --rm "$container" "$1" >/dev/null
  rm -rf "$files"
}

# check_image [BASE]
check_image() {
  if [[ $(id -u) != 0 ]]; then
    echo "run: image needs root. To only build the image, see docs/container.md." >&2
    exit 1
  fi
  require "${image_packages[@]}"

  # These settings work even inside another container, and keep every layer in the checkout.
  mkdir -p "$image_build"
  export BUILDAH_ISOLATION=chroot CONTAINERS_STORAGE_CONF=$image_build/storage.conf
  printf '[storage]\ndriver = "vfs"\ngraphroot = "%s"\nrunroot = "%s"\n' \
    "$image_build/storage" "$image_build/run" >"$CONTAINERS_STORAGE_CONF"

  local base=${1:-localhost/statecast-base} image=localhost/statecast
  (($# > 0)) || buildah inspect --type image "$base" &>/dev/null || make_base_image "$base"

  local flags=(--build-arg BASE="$base" --build-arg JOBS="${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}")
  if [[ -n ${NODE_EXTRA_CA_CERTS:-} ]]; then
    flags+=(--volume "$NODE_EXTRA_CA_CERTS:/run/ca.pem:ro" --build-arg NODE_EXTRA_CA_CERTS=/run/ca.pem)
  fi
  buildah build --layers "${flags[@]}" --file "$root/Containerfile" --tag "$image" "$root" >&2

  unshare --mount --net python3 -B "$root/tests/package/image_check.py" "$image"
  echo "The image takes $(buildah images --format '{{.Size}}' "$image")."
}
