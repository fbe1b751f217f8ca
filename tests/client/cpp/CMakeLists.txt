# The manual's example must go on compiling.
set(manual ${PROJECT_SOURCE_DIR}/docs/client.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} text)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${text}")
file(CONFIGURE OUTPUT manual_example.cpp CONTENT "@CMAKE_MATCH_1@" @ONLY)
statecast_test_program(client_manual_example
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/manual_example.cpp
  LINK statecast_client)
