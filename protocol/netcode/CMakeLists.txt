find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

statecast_library(statecast_netcode ROOT ${CMAKE_CURRENT_SOURCE_DIR}/..
  SOURCES client.cpp crypto.cpp packet.cpp server.cpp token.cpp
  PUBLIC statecast_core
  PRIVATE PkgConfig::sodium)
