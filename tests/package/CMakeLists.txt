# Statecast as other projects get it: installed, as a Debian package, and through FetchContent.
# The npm package's test is client/web/test/package.test.ts.
if(NOT STATECAST_INSTALL)
  return()
endif()

find_program(STATECAST_PYTHON python3 REQUIRED)

foreach(test IN ITEMS "Installed;install_test" "Debian;debian_test" "Fetched;fetch_test")
  list(POP_FRONT test name module)
  add_test(NAME Package.${name}
    COMMAND ${STATECAST_PYTHON} -B -m unittest --verbose ${module}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Package.${name} PROPERTIES
    ENVIRONMENT "STATECAST_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}"
    LABELS package
    COST 100
    TIMEOUT 900)
endforeach()
set_property(TEST Package.Fetched APPEND PROPERTY LABELS release-check)
