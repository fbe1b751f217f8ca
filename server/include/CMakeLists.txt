# statecast::machine and statecast::server, as other projects see them. Our own include roots would
# clash with theirs over names such as "core/ids.h", so they get copies of the headers that name
# nothing outside statecast/.

set(copies ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(script ${PROJECT_SOURCE_DIR}/cmake/PublicHeaders.cmake)
file(GLOB public CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} statecast/*.h)
list(TRANSFORM public PREPEND ${copies}/)
file(GLOB_RECURSE originals CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/server/*.h ${PROJECT_SOURCE_DIR}/shared/*.h)
add_custom_command(OUTPUT ${public}
  COMMAND ${CMAKE_COMMAND} -Dsource=${PROJECT_SOURCE_DIR} -Doutput=${copies} -P ${script}
  DEPENDS ${originals} ${script}
  COMMENT "Copying the server's public headers"
  VERBATIM)
add_custom_target(statecast_headers ALL DEPENDS ${public})

add_library(statecast_machine_api INTERFACE)
add_dependencies(statecast_machine_api statecast_headers)
target_compile_features(statecast_machine_api INTERFACE cxx_std_20)
target_include_directories(statecast_machine_api INTERFACE ${copies})
target_link_libraries(statecast_machine_api INTERFACE $<LINK_ONLY:statecast_embedded> fmt::fmt)
statecast_public(statecast_machine_api machine)

add_library(statecast_server_api INTERFACE)
target_link_libraries(statecast_server_api INTERFACE
  $<LINK_ONLY:statecast_cli> statecast_machine_api)
statecast_public(statecast_server_api server)
