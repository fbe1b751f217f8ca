statecast_test_program(tick_hashes SOURCES tick_hashes.cpp LINK statecast_content statecast_world)

# Each test builds the simulation another way, and holds its hashes against those of this build.
foreach(build IN ITEMS "GNU;g++;O0" "GNU;g++;O3" "Clang;clang++-19;O0" "Clang;clang++-19;O3")
  list(POP_FRONT build id compiler level)
  if(id STREQUAL CMAKE_CXX_COMPILER_ID AND level STREQUAL "O3" AND CMAKE_BUILD_TYPE STREQUAL "Release")
    continue()
  endif()
  add_test(NAME Matrix.SameHashesFrom${id}${level}
    COMMAND ${CMAKE_COMMAND} -Dcompiler=${compiler} -Dlevel=${level} -Dsource=${PROJECT_SOURCE_DIR}
      -Dfolder=${CMAKE_CURRENT_BINARY_DIR}/${id}-${level} -Dreference=$<TARGET_FILE:tick_hashes>
      -P ${CMAKE_CURRENT_SOURCE_DIR}/compare.cmake)
  set_tests_properties(Matrix.SameHashesFrom${id}${level} PROPERTIES LABELS matrix COST 1000 TIMEOUT 1200)
endforeach()
