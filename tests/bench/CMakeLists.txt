# They keep clear of the tests' support library, whose unoptimised inline functions they would get.
foreach(name IN ITEMS room_bench rooms_bench)
  statecast_test_program(${name}
    SOURCES ${name}.cpp
    LINK statecast_client_core statecast_host nlohmann_json::nlohmann_json spdlog::spdlog)
  set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
endforeach()

statecast_test_program(keyframe_bench
  SOURCES keyframe_bench.cpp
  LINK statecast_recording nlohmann_json::nlohmann_json spdlog::spdlog)
set_target_properties(keyframe_bench PROPERTIES EXCLUDE_FROM_ALL ON)
