# fuzz.sh builds these with coverage, and searches for new failures. The tests only run them briefly.
option(STATECAST_FUZZ "Link the expression fuzzer with libFuzzer" OFF)

statecast_test_program(expression_fuzzer SOURCES expression_fuzzer.cpp LINK statecast_compiler)
if(STATECAST_FUZZ)
  target_link_options(expression_fuzzer PRIVATE -fsanitize=fuzzer)
else()
  target_sources(expression_fuzzer PRIVATE run_corpus.cpp)
  set_target_properties(expression_fuzzer PROPERTIES UNITY_BUILD OFF)
  add_test(NAME ExpressionFuzzer.SurvivesItsSeeds
    COMMAND expression_fuzzer ${CMAKE_CURRENT_SOURCE_DIR}/expressions)
endif()

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  return()
endif()

statecast_test_program(network_fuzzer
  SOURCES access_targets.cpp game_targets.cpp network_fuzzer.cpp recording_targets.cpp
    udp_targets.cpp
  LINK statecast_net statecast_client statecast_test_support spdlog::spdlog)
target_include_directories(network_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/client/core/src)
target_compile_options(network_fuzzer PRIVATE -fsanitize=fuzzer)
target_link_options(network_fuzzer PRIVATE -fsanitize=fuzzer)

# These link the libraries that the other tests do, which report no coverage: they mutate blindly.
foreach(target IN ITEMS
    channel client_messages connect_token frames join_answer join_body packets program
    recording_blocks recording_file signed_token)
  set(corpus ${CMAKE_CURRENT_BINARY_DIR}/corpus/${target})
  add_test(NAME NetworkFuzzer.${target}
    COMMAND network_fuzzer --target=${target} --seeds=${corpus} -seed=1 -runs=2000
      -max_total_time=1 -timeout=60 ${corpus})
endforeach()
