find_package(FlatBuffers REQUIRED)

statecast_test(client_tests
  SOURCES
    bad_frame_test.cpp
    callbacks_test.cpp
    clearance_test.cpp
    client_test.cpp
    frames.cpp
    input_test.cpp
    message_test.cpp
    program_test.cpp
    sample_test.cpp
    timeline_test.cpp
    url_test.cpp
  LINK statecast_client statecast_net statecast_wire flatbuffers::flatbuffers)
target_include_directories(client_tests PRIVATE ${PROJECT_SOURCE_DIR}/client/cpp/src)
target_compile_definitions(client_tests PRIVATE STATECAST_CLIENT="$<TARGET_FILE:statecast-client>")
add_dependencies(client_tests statecast-client)

# The manual's example must go on compiling.
set(manual ${PROJECT_SOURCE_DIR}/docs/client.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} text)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${text}")
file(CONFIGURE OUTPUT manual_example.cpp CONTENT "@CMAKE_MATCH_1@" @ONLY)
statecast_program(client_manual_example
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/manual_example.cpp
  LINK statecast_client)
set_target_properties(client_manual_example PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
