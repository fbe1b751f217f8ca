find_package(spdlog REQUIRED)

statecast_library(statecast_test_support ROOT ${PROJECT_SOURCE_DIR}/tests
  SOURCES games.cpp playground.cpp stage.cpp truth.cpp
  PUBLIC statecast_client_core statecast_recording statecast_room
  PRIVATE spdlog::spdlog)
target_compile_definitions(statecast_test_support PRIVATE
  STATECAST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(statecast_test_support PRIVATE -O0)
