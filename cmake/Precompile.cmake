# Precompiled headers, for STATECAST_PRECOMPILE. Targets that share one must be compiled with the
# same flags.

# precompile(name HEADERS ... LINK libs... FOR targets...)
function(precompile name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LINK;FOR")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  statecast_defaults(${name})
  list(TRANSFORM arg_HEADERS REPLACE "^.+$" "<\\0>")
  target_precompile_headers(${name} PRIVATE ${arg_HEADERS})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  foreach(target IN LISTS arg_FOR)
    # Only the flags of these libraries: the target links what it linked before.
    foreach(library IN LISTS arg_LINK)
      target_compile_definitions(${target} PRIVATE
        $<TARGET_PROPERTY:${library},INTERFACE_COMPILE_DEFINITIONS>)
    endforeach()
    target_precompile_headers(${target} REUSE_FROM ${name})
  endforeach()
endfunction()

foreach(layer IN ITEMS shared protocol client server tests)
  get_property(${layer} GLOBAL PROPERTY statecast_${layer}_libraries)
endforeach()
get_property(suites GLOBAL PROPERTY statecast_suites)

set(common algorithm chrono cmath deque fmt/format.h functional map memory optional set span
  unordered_map variant)
precompile(client_headers HEADERS ${common} LINK fmt::fmt
  FOR ${shared} ${protocol} ${client} statecast_c)
foreach(target IN ITEMS client_headers ${shared})
  statecast_position_independent(${target})
endforeach()

if(STATECAST_SERVER)
  # Every other module of the server is above these two, so it may see the world's header.
  list(REMOVE_ITEM server statecast_system statecast_world)
  list(APPEND common filesystem fstream nlohmann/json.hpp spdlog/spdlog.h thread world/world.h)
  precompile(server_headers HEADERS ${common} LINK spdlog::spdlog statecast_world FOR ${server})
endif()

if(STATECAST_TESTS)
  find_package(GTest REQUIRED)
  precompile(test_headers HEADERS ${common} gmock/gmock.h
    LINK GTest::gmock spdlog::spdlog statecast_world FOR ${tests} ${suites})
  target_compile_options(test_headers PRIVATE -O0)
endif()
