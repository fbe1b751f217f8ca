find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

statecast_library(statecast_access ROOT ${STATECAST_SERVER_ROOT}
  SOURCES
    door.cpp
    encoding.cpp
    throttle.cpp
    tickets.cpp
    token.cpp
  PUBLIC statecast_core
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::sodium)
# Most of it is the JSON parser, which reads a few hundred bytes for each join.
target_compile_options(statecast_access PRIVATE -O0)
