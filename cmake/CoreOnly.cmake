# The dependencies of a build with STATECAST_CORE_ONLY: flatc, and the headers of fmt and
# FlatBuffers. They come from the building machine, whatever the target is.

find_program(STATECAST_FLATC flatc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
add_executable(flatbuffers::flatc IMPORTED)
set_target_properties(flatbuffers::flatc PROPERTIES IMPORTED_LOCATION ${STATECAST_FLATC})

# A folder of links, since /usr/include would give a cross compiler the wrong C library.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(library IN ITEMS "fmt;format.h" "flatbuffers;flatbuffers.h")
  list(POP_FRONT library name header)
  find_path(STATECAST_${name}_HEADERS ${name}/${header} REQUIRED
    PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)
  file(CREATE_LINK ${STATECAST_${name}_HEADERS}/${name} ${headers}/${name} SYMBOLIC)
  add_library(${name}::${name} INTERFACE IMPORTED)
  target_include_directories(${name}::${name} INTERFACE ${headers})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
