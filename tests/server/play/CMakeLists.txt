find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)

statecast_test(steady_tests SOURCES steady_test.cpp LINK statecast_test_support spdlog::spdlog)

statecast_test(play_tests
  SOURCES
    cookbook_test.cpp
    cpp_examples_test.cpp
    crash_test.cpp
    dungeon_test.cpp
    end_to_end_test.cpp
    messages_test.cpp
    prediction_test.cpp
    program_test.cpp
    replication_test.cpp
    resume_test.cpp
    room_test.cpp
  LINK statecast_test_support statecast_client statecast_recording nlohmann_json::nlohmann_json)
target_compile_definitions(play_tests PRIVATE
  STATECAST_PROGRAM="$<TARGET_FILE:statecast>"
  STATECAST_CPP_EXAMPLES="$<TARGET_FILE_DIR:example_extension>")
add_dependencies(play_tests statecast example_chart example_embedded example_extension example_host)
