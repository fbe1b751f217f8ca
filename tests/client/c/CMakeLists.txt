enable_language(C)

statecast_test_program(c_capture SOURCES capture.cpp
  LINK statecast_client_core statecast_content statecast_room spdlog::spdlog)
target_compile_definitions(c_capture PRIVATE STATECAST_YARD="${CMAKE_CURRENT_SOURCE_DIR}/yard")
target_compile_options(c_capture PRIVATE -O0)

statecast_test_program(c_api_test SOURCES api_test.c LINK statecast_c)
# The C++ compiler links it, since that one has the sanitizers' flags.
set_target_properties(c_api_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)

# The manual's example must go on compiling.
set(manual ${PROJECT_SOURCE_DIR}/docs/c.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} text)
string(REGEX MATCH "```c\n([^`]*)```" block "${text}")
file(CONFIGURE OUTPUT manual_example.c CONTENT "@CMAKE_MATCH_1@" @ONLY)
add_library(c_manual_example OBJECT ${CMAKE_CURRENT_BINARY_DIR}/manual_example.c)
statecast_defaults(c_manual_example)
target_link_libraries(c_manual_example PRIVATE statecast_c)

add_test(NAME C.Capture COMMAND c_capture capture.bin)
add_test(NAME C.Api COMMAND c_api_test capture.bin)
set_tests_properties(C.Capture PROPERTIES FIXTURES_SETUP c_capture)
set_tests_properties(C.Api PROPERTIES FIXTURES_REQUIRED c_capture)

add_test(NAME C.ExportsOnlyItsHeader
  COMMAND ${CMAKE_COMMAND} -Dlibrary=$<TARGET_FILE:statecast_c>
    -Dheader=${PROJECT_SOURCE_DIR}/client/c/include/statecast.h
    -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
