# The Debian package that `cpack` makes of everything that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME statecast)
set(CPACK_PACKAGE_CONTACT "The Statecast authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Authoritative state-machine server for games")
set(CPACK_PACKAGE_DESCRIPTION "\
The server and its tools, a command-line client, the C and C++ libraries with
their headers, and a systemd unit, which is not enabled.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
# Whatever the builder's umask is.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# This also has the package run ldconfig.
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
# What the CMake package looks for. A machine that only serves needs none of it.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS
  libcsv-dev libpq-dev libsqlite3-dev
  libcurl4-openssl-dev libdraco-dev libfmt-dev libmeshoptimizer-dev libpugixml-dev librecast-dev
  libsodium-dev libspdlog-dev libssl-dev libxxhash-dev libyaml-cpp-dev libzstd-dev pkg-config
  zlib1g-dev
  prometheus-cpp-dev)

include(CPack)
