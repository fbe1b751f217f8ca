# The functions that the TypeScript binding calls. `./run` builds them with cmake/wasm.cmake.
set(sources exports.cpp records.cpp)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "WASI")
  # For the linter alone.
  add_library(statecast_wasm OBJECT EXCLUDE_FROM_ALL ${sources})
  statecast_defaults(statecast_wasm)
  target_link_libraries(statecast_wasm PRIVATE statecast_client_core)
  target_include_directories(statecast_wasm PRIVATE ../../core/src)
  return()
endif()

statecast_program(statecast_wasm SOURCES ${sources} runtime.cpp LINK statecast_client_core)
target_include_directories(statecast_wasm PRIVATE ../../core/src)
set_target_properties(statecast_wasm PROPERTIES OUTPUT_NAME core.wasm)
# With the stack first, an overflow traps instead of overwriting data. The -O0 leaves link-time
# optimisation on, and only keeps Clang from running whichever wasm-opt it finds.
target_link_options(statecast_wasm PRIVATE -mexec-model=reactor -O0
  LINKER:--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576
  LINKER:-mllvm,-enable-merge-functions)
