# The tests mirror the source tree.
find_package(GTest REQUIRED)
include(GoogleTest)

# statecast_test_program(name SOURCES ... LINK libs...)
function(statecast_test_program name)
  statecast_program(${ARGV})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name} PRIVATE STATECAST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endfunction()

# statecast_suite(name FOLDERS ... [USES modules...] [LINK libs...] [RUNS programs...])
#
# Makes the program NAME_tests from every source under the folders, and labels its tests `name`.
# `RUNS` are the programs that those tests start. Suites are few, since each one spends seconds on
# the same headers and templates, in every build and again in the linter.
function(statecast_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;USES;LINK;RUNS")
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  list(TRANSFORM arg_USES PREPEND statecast_)
  statecast_test_program(${name}_tests SOURCES ${sources}
    LINK ${arg_USES} ${arg_LINK} GTest::gmock GTest::gtest_main)
  # The code under test is optimised; optimising the tests would only slow the build.
  target_compile_options(${name}_tests PRIVATE -O0)
  set_property(GLOBAL APPEND PROPERTY statecast_suites ${name}_tests)
  if(arg_RUNS)
    add_dependencies(${name}_tests ${arg_RUNS})
  endif()
  target_compile_definitions(${name}_tests PRIVATE
    STATECAST_PROGRAM="$<TARGET_FILE:statecast>"
    STATECAST_FAULTY_SERVER="$<TARGET_FILE:faulty_server>"
    STATECAST_CLIENT="$<TARGET_FILE:statecast-client>"
    STATECAST_CPP_EXAMPLES="$<TARGET_FILE_DIR:example_extension>")
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300 LABELS ${name})
endfunction()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
statecast_library(statecast_test_support ROOT ${CMAKE_CURRENT_SOURCE_DIR} SOURCES ${support}
  PUBLIC statecast_client_core statecast_recording statecast_room nlohmann_json::nlohmann_json
    spdlog::spdlog GTest::gmock)
target_compile_definitions(statecast_test_support PRIVATE
  STATECAST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(statecast_test_support PRIVATE -O0)

statecast_test_program(faulty_server SOURCES support/faulty_server/main.cpp LINK statecast::server)

statecast_suite(shared FOLDERS shared USES test_support tools)
statecast_suite(client FOLDERS client/core client/cpp protocol USES test_support client net
  LINK flatbuffers::flatbuffers RUNS statecast-client)
target_include_directories(client_tests PRIVATE ${PROJECT_SOURCE_DIR}/client/cpp/src)
statecast_suite(server
  FOLDERS server/world server/content server/recording server/room server/net server/embedded
    server/tools
  USES test_support cli LINK meshoptimizer::meshoptimizer PkgConfig::xxhash)
statecast_suite(end_to_end FOLDERS end_to_end examples USES test_support client net
  RUNS statecast statecast-client example_chart example_embedded example_extension example_host)
# These are apart: ThreadSanitizer runs the first, the compiler matrix runs the second, and the
# third replaces `operator new`.
statecast_suite(host FOLDERS server/host USES test_support client host tools RUNS statecast faulty_server)
statecast_suite(determinism FOLDERS determinism USES content)
statecast_suite(allocation FOLDERS allocation USES test_support udp)

foreach(folder IN ITEMS
    bench chaos client/c client/cpp client/csharp client/web faults fuzz package server/cli)
  add_subdirectory(${folder})
endforeach()
