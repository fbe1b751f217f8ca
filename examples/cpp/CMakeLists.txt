foreach(name IN ITEMS chart embedded extension host)
  statecast_program(example_${name} SOURCES ${name}.cpp LINK statecast::server)
  set_target_properties(example_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
endforeach()
