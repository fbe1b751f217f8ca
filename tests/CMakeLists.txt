# The tests mirror the source tree. Each folder of GoogleTest files is one program.
find_package(GTest REQUIRED)
include(GoogleTest)

# statecast_test_program(name SOURCES ... LINK libs...)
function(statecast_test_program name)
  statecast_program(${ARGV})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name} PRIVATE STATECAST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endfunction()

# statecast_suite(folder [USES modules...] [LINK libs...] [RUNS programs...])
#
# Makes the program NAME_tests from every source under `folder`, where NAME is the folder's last
# part and also the label of its tests. `RUNS` are the programs that those tests start.
function(statecast_suite folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINK;RUNS")
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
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

statecast_suite(shared/core USES core)
statecast_suite(shared/document USES document)
statecast_suite(shared/physics USES test_support)
statecast_suite(shared/animation USES test_support)
statecast_suite(shared/runtime USES test_support tools)
statecast_suite(shared/builtins USES test_support)
statecast_suite(shared/compiler USES test_support)
statecast_suite(protocol/wire USES wire)
statecast_suite(protocol/udp USES test_support client net)
statecast_suite(server/world USES test_support)
statecast_suite(server/content USES test_support LINK meshoptimizer::meshoptimizer)
statecast_suite(server/recording USES test_support host LINK PkgConfig::xxhash)
statecast_suite(server/room USES test_support)
statecast_suite(server/net USES test_support net)
statecast_suite(server/embedded USES test_support embedded)
statecast_suite(server/tools USES test_support cli)
statecast_suite(server/host USES test_support client host RUNS statecast)
statecast_suite(client/cpp USES client net LINK flatbuffers::flatbuffers RUNS statecast-client)
statecast_suite(determinism USES content)
statecast_suite(allocation USES test_support)
statecast_suite(end_to_end USES test_support client net RUNS statecast statecast-client)
statecast_suite(examples USES test_support
  RUNS statecast example_chart example_embedded example_extension example_host)
foreach(suite IN ITEMS cpp udp)
  target_include_directories(${suite}_tests PRIVATE ${PROJECT_SOURCE_DIR}/client/cpp/src)
endforeach()

foreach(folder IN ITEMS
    bench client/c client/cpp client/csharp client/web faults fuzz package server/cli)
  add_subdirectory(${folder})
endforeach()
