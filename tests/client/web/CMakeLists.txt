option(STATECAST_WEB_TESTS "Test the TypeScript client and the page, once npm has built them" OFF)

statecast_test_program(client_transcript SOURCES client_transcript.cpp
  LINK statecast_client_core statecast_content statecast_room nlohmann_json::nlohmann_json
    spdlog::spdlog)
target_compile_options(client_transcript PRIVATE -O0)

if(NOT STATECAST_WEB_TESTS)
  set_target_properties(client_transcript PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

# The tests write frames of their own, with FlatBuffers' TypeScript code.
add_test(NAME Web.generate COMMAND npm run generate WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/client)
set_tests_properties(Web.generate PROPERTIES FIXTURES_SETUP web_schemas)

# The tests themselves lie beside their packages, where Node finds what they import.
foreach(package IN ITEMS web page)
  add_test(NAME Web.${package}
    COMMAND npm test -- --dir ${package}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/client)
  set_tests_properties(Web.${package} PROPERTIES
    ENVIRONMENT
      "STATECAST=$<TARGET_FILE:statecast>;STATECAST_TRANSCRIPT=$<TARGET_FILE:client_transcript>"
    FIXTURES_REQUIRED web_schemas
    COST 100
    TIMEOUT 600)
endforeach()
# Chromium renders in software, on every core.
set_tests_properties(Web.page PROPERTIES RUN_SERIAL ON)
