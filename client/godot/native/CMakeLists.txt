# The Godot add-on's library. Only the sources in engine/ need Godot's header, which `./run godot`
# has Godot write.
add_library(statecast_godot_classes OBJECT EXCLUDE_FROM_ALL
  arguments.cpp converter.cpp native_sample.cpp native_session.cpp)
statecast_defaults(statecast_godot_classes)
target_include_directories(statecast_godot_classes PUBLIC .)
target_link_libraries(statecast_godot_classes PUBLIC statecast_client_core)
if(NOT STATECAST_GODOT_HEADERS)
  # The linter still reads those.
  return()
endif()

add_library(statecast_godot MODULE engine/extension.cpp engine/variant.cpp)
statecast_defaults(statecast_godot)
target_include_directories(statecast_godot SYSTEM PRIVATE ${STATECAST_GODOT_HEADERS})
target_link_libraries(statecast_godot PRIVATE statecast_godot_classes)
statecast_position_independent(statecast_godot)
set_target_properties(statecast_godot PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# A game loads it on machines that have none of our libraries.
if(MINGW)
  set_target_properties(statecast_godot PROPERTIES PREFIX "")
  target_link_options(statecast_godot PRIVATE -static -s)
else()
  target_link_options(statecast_godot PRIVATE -static-libstdc++ -static-libgcc -s
    LINKER:--no-undefined,--version-script=${PROJECT_SOURCE_DIR}/client/c/src/exports.map)
endif()
