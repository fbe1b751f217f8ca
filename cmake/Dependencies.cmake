# Finds the libraries that the chosen build needs. packaging/StatecastConfig.cmake.in finds them again
# for a project that uses an installation.

if(STATECAST_CORE_ONLY)
  # Only flatc and three libraries' headers, from the building machine whatever the target.
  find_program(STATECAST_FLATC flatc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  add_executable(flatbuffers::flatc IMPORTED)
  set_target_properties(flatbuffers::flatc PROPERTIES IMPORTED_LOCATION ${STATECAST_FLATC})

  # A folder of links, since /usr/include would give a cross compiler the wrong C library.
  set(headers ${PROJECT_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${headers})
  foreach(library IN ITEMS "fmt;format.h" "flatbuffers;flatbuffers.h" "nlohmann;json.hpp")
    list(POP_FRONT library name header)
    find_path(STATECAST_${name}_HEADERS ${name}/${header} REQUIRED
      PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)
    file(CREATE_LINK ${STATECAST_${name}_HEADERS}/${name} ${headers}/${name} SYMBOLIC)
    add_library(${name}::${name} INTERFACE IMPORTED)
    target_include_directories(${name}::${name} INTERFACE ${headers})
  endforeach()
  add_library(nlohmann_json::nlohmann_json ALIAS nlohmann::nlohmann)
  target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
  return()
endif()

find_package(Boost 1.81 CONFIG REQUIRED)
foreach(package IN ITEMS FlatBuffers fmt nlohmann_json OpenSSL PkgConfig Threads)
  find_package(${package} REQUIRED)
endforeach()
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
if(NOT STATECAST_SERVER)
  return()
endif()

foreach(package IN ITEMS CLI11 CURL draco meshoptimizer pugixml spdlog yaml-cpp)
  find_package(${package} REQUIRED)
endforeach()
pkg_check_modules(pq REQUIRED IMPORTED_TARGET libpq)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
# Its CMake package would also demand the HTTP server and client that come with it.
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
# Debian's libcsv and Recast have no CMake packages.
find_library(CSV_LIBRARY csv REQUIRED)
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
