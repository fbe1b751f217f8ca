# statecast_digest(target name patterns...)
#
# Gives the sources of `target` the file "digests/name.inc": a string literal that changes whenever
# a file that matches one of the patterns does.

if(CMAKE_SCRIPT_MODE_FILE)
  set(digest "")
  foreach(file IN LISTS files)
    file(SHA256 ${file} part)
    string(SHA256 digest "${digest}${part}")
  endforeach()
  string(SUBSTRING ${digest} 0 16 digest)
  file(WRITE ${output} "\"${digest}\"\n")
  return()
endif()

function(statecast_digest target name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/digests/${name}.inc)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} "-Dfiles=${files}" -Doutput=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Digesting ${name}"
    VERBATIM)
  add_custom_target(${target}_${name} DEPENDS ${output})
  add_dependencies(${target} ${target}_${name})
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
