# statecast_schemas(target folder schema...)
#
# Compiles FlatBuffers schemas, so that the target and its users can include
# "folder/NAME_generated.h".
function(statecast_schemas target folder)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
  list(TRANSFORM ARGN REPLACE "^(.*/)?(.+)\\.fbs$" "${generated}/${folder}/\\2_generated.h"
    OUTPUT_VARIABLE headers)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE schemas)
  add_custom_command(OUTPUT ${headers}
    COMMAND flatbuffers::flatc --cpp --scoped-enums -o ${generated}/${folder} ${schemas}
    DEPENDS ${schemas}
    COMMENT "Compiling the schemas of ${target}"
    VERBATIM)
  # A target of their own, so that the linter gets them without building what `target` links.
  add_custom_target(${target}_schemas DEPENDS ${headers})
  add_dependencies(${target} ${target}_schemas)

  # Only the headers of FlatBuffers are needed: its library is the schema parser.
  get_target_property(flatbuffers_headers flatbuffers::flatbuffers INTERFACE_INCLUDE_DIRECTORIES)
  target_include_directories(${target} SYSTEM PUBLIC ${generated} ${flatbuffers_headers})
endfunction()
