add_library(statecast_c SHARED
  src/event_queue.cpp
  src/game_view.cpp
  src/rooms.cpp
  src/sample_view.cpp
  src/statecast.cpp
  src/value_view.cpp)
statecast_defaults(statecast_c)
statecast_public(statecast_c c)
target_include_directories(statecast_c PUBLIC include)
target_compile_definitions(statecast_c PRIVATE STATECAST_EXPORTS)
target_link_libraries(statecast_c PRIVATE statecast_client_core)
statecast_position_independent(statecast_c)
set_target_properties(statecast_c PROPERTIES
  OUTPUT_NAME statecast
  # Changes only if a program that was built against an older statecast.h would break.
  SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  # Its users need no C++.
  INTERFACE_COMPILE_FEATURES "")

if(WIN32)
  set_target_properties(statecast_c PROPERTIES PREFIX "")
elseif(APPLE)
  target_link_options(statecast_c PRIVATE "LINKER:-exported_symbol,_statecast_*")
else()
  target_link_options(statecast_c PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map)
endif()

if(STATECAST_CORE_ONLY)
  # An engine loads it on machines that have none of our libraries.
  if(MINGW)
    target_link_options(statecast_c PRIVATE -static -s)
  elseif(NOT APPLE)
    target_link_options(statecast_c PRIVATE -static-libstdc++ -static-libgcc -s)
  endif()
endif()
