find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)

# They keep clear of the tests' support library, whose unoptimised inline functions they would get.
foreach(name IN ITEMS room_bench rooms_bench)
  statecast_program(${name}
    SOURCES ${name}.cpp
    LINK statecast_client_core statecast_rooms nlohmann_json::nlohmann_json spdlog::spdlog)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
endforeach()
