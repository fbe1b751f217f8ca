# Bytes and time in; requests, bytes, callbacks and samples out. It has no socket, clock or compiler,
# and throws nothing.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  list(FILTER sources EXCLUDE REGEX /json\\.cpp$)
endif()
statecast_library(statecast_client_core ROOT ${CMAKE_CURRENT_SOURCE_DIR}/include
  SOURCES ${sources}
  PRIVATE statecast_builtins statecast_runtime statecast_wire nlohmann_json::nlohmann_json)
target_include_directories(statecast_client_core PRIVATE src)
