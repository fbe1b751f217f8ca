foreach(example IN ITEMS "chart;machine" "embedded;machine" "extension;server" "host;server")
  list(POP_FRONT example name library)
  statecast_program(example_${name} SOURCES ${name}.cpp LINK statecast::${library})
  set_target_properties(example_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
endforeach()
