# The TypeScript side of ./run. Its results lie in client/, where every build folder finds them.
# shellcheck shell=bash disable=SC2154

# Whether the file $1 is missing, or older than anything at or under the other paths.
is_stale() {
  [[ ! -e $1 || -n $(find "${@:2}" -newer "$1" -print -quit) ]]
}

install_npm_packages() (
  cd "$root/client" || exit
  if ! cmp -s package-lock.json node_modules/.installed-lock.json; then
    npm ci --ignore-scripts --no-audit --no-fund >&2
    cp package-lock.json node_modules/.installed-lock.json
  fi
)

wasm_core=$root/client/web/src/generated/core.wasm.gz

build_wasm_core() {
  local module=$root/build-wasm/bin/core.wasm
  build_in "$root/build-wasm" statecast_wasm -DSTATECAST_CORE_ONLY=ON \
    --toolchain "$root/cmake/wasm.cmake"
  if is_stale "$wasm_core" "$module"; then
    mkdir -p "$(dirname "$wasm_core")"
    zopfli -c "$module" >"$wasm_core" # It writes gzip, 5% smaller than gzip's own.
  fi
}

build_page() (
  install_npm_packages
  build_wasm_core
  cd "$root/client" || exit
  if is_stale page/dist/index.html package-lock.json web/src page/{index.html,src,vite.config.ts}; then
    npm run --silent build >&2
  fi
)

build_npm_package() (
  install_npm_packages
  build_wasm_core
  cd "$root/client" || exit
  npm run --silent build --workspace web >&2
)

# pack_npm_package FOLDER
pack_npm_package() (
  cd "$root/client" || exit
  npm pack --silent --workspace web --pack-destination "$1" >&2
)
