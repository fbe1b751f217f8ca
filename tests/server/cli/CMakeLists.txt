# The commands are tested as their users run them.
function(has_test_modules result python)
  execute_process(COMMAND ${python} -c "import jsonschema, yaml" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(STATECAST_TEST_PYTHON python3 VALIDATOR has_test_modules REQUIRED)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME Commands.${name}
    COMMAND ${STATECAST_TEST_PYTHON} -B -m unittest --verbose ${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Commands.${name} PROPERTIES
    ENVIRONMENT STATECAST=$<TARGET_FILE:statecast>
    SKIP_REGULAR_EXPRESSION "OK \\(skipped"
    COST 10
    TIMEOUT 300)
endforeach()
# Unoptimised and sanitized these take minutes, so only `./run release-check` runs them that way.
set_tests_properties(Commands.old_recordings_test Commands.levels_test PROPERTIES LABELS long TIMEOUT 900)
