find_package(spdlog REQUIRED)

# `./run threads` builds these alone, under ThreadSanitizer.
statecast_test(rooms_tests
  SOURCES
    cluster_test.cpp
    crew_test.cpp
    parameters_test.cpp
    rooms_test.cpp
    roster_test.cpp
    routes_test.cpp
    webhook_test.cpp
  LINK statecast_client statecast_cluster statecast_test_support spdlog::spdlog
  LABEL rooms)
target_compile_definitions(rooms_tests PRIVATE STATECAST_PROGRAM="$<TARGET_FILE:statecast>")
add_dependencies(rooms_tests statecast)
