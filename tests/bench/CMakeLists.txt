find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)

# It keeps clear of the tests' support library, whose unoptimised inline functions it would get.
statecast_program(room_bench
  SOURCES room_bench.cpp
  LINK statecast_client_core statecast_recording statecast_room nlohmann_json::nlohmann_json
    spdlog::spdlog)
set_target_properties(room_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_include_directories(room_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
