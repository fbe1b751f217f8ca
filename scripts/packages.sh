# The Debian packages that each command of ./run needs, and how they are installed.
# shellcheck shell=bash disable=SC2034

# Debian 12's default Boost is too old; that of later releases will do.
boost=libboost-dev
if grep -qs '^12\.' /etc/debian_version; then boost=libboost1.81-dev; fi

# What a cross-build needs for the target's processor.
library_packages=(
  "$boost" libflatbuffers-dev flatbuffers-compiler-dev libspdlog-dev libfmt-dev libyaml-cpp-dev
  libpugixml-dev libcli11-dev libxxhash-dev libzstd-dev prometheus-cpp-dev nlohmann-json3-dev
  librecast-dev libdraco-dev libmeshoptimizer-dev libssl-dev libsodium-dev libcurl4-openssl-dev
  libcsv-dev libsqlite3-dev libpq-dev zlib1g-dev
)
build_packages=(
  g++ cmake ninja-build pkg-config flatbuffers-compiler "${library_packages[@]}"
  clang-19 lld-19 wasi-libc libc++-19-dev-wasm32 libclang-rt-19-dev-wasm32 zopfli
)
deb_packages=(dpkg-dev file)
test_packages=(
  etcd-server postgresql openssl git "${deb_packages[@]}"
  libgtest-dev libgmock-dev libclang-rt-19-dev
  python3 python3-jsonschema python3-yaml
)
format_packages=(python3 clang-format-19 black)
# Earlier versions of clang-tidy also walk every library header, which takes most of their time.
lint_packages=(clang-tidy-22 shellcheck flake8 mypy)
# The benchmarks build release 0.1, which read glTF with another library.
bench_packages=(python3 time libtinygltf-dev)
browser_packages=()
csharp_packages=(mono-mcs mono-runtime libmono-system-net-http4.0-cil)
mingw_packages=(g++-mingw-w64-x86-64-posix)
wine_packages=(wine wine64)
aarch64_packages=(g++-aarch64-linux-gnu qemu-user dpkg-dev)
godot_packages=(zip unzip clang-tidy-22)
image_packages=(buildah iproute2 python3)

# A Node.js or a Chromium from elsewhere will do.
if ! command -v npm >/dev/null; then
  build_packages+=(nodejs npm)
  format_packages+=(nodejs npm)
fi
command -v "${CHROMIUM:-chromium}" >/dev/null || browser_packages=(chromium)

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$1" 2>/dev/null) =~ (^| )installed ]]
}

# Installs those of the named packages that are missing.
require() {
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. Building needs Boost 1.81 or later, and the equivalents of these" \
      "Debian packages: $*" >&2
    return
  fi

  local package missing=() as_root=()
  for package in "$@"; do
    is_installed "$package" || [[ " ${missing[*]} " == *" $package "* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Missing packages: ${missing[*]}" >&2
  if [[ $(id -u) != 0 ]]; then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  # One unreachable package source need not stop the others from serving.
  "${as_root[@]}" apt-get update -qq >&2 || true
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2; then
    echo "Could not install: ${missing[*]}" >&2
    exit 1
  fi
}
