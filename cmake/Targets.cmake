# How every target of the project is declared.
#
# Each layer (shared, protocol, server, client) is its own include root, so a target can include
# only the layers that it links.

function(statecast_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  # Designated initialisers leave out fields on purpose.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    $<$<BOOL:${STATECAST_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports these inside std::string, std::optional and fmt::join when it optimises.
    target_compile_options(${target} PRIVATE
      -Wno-restrict -Wno-maybe-uninitialized -Wno-stringop-overflow)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # Clang 19 reports the use that libstdc++ 12's own stable_sort makes of a deprecated function.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
endfunction()

# statecast_library(name [ROOT include-root] SOURCES ... [PUBLIC libs...] [PRIVATE libs...])
#
# The library is installed with the others of its layer. What it links from outside the project must
# be found in packaging/StatecastConfig.cmake.in, or listed in packaging/Export.cmake as header-only.
function(statecast_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ROOT" "SOURCES;PUBLIC;PRIVATE")
  add_library(${name} STATIC ${arg_SOURCES})
  statecast_defaults(${name})
  target_include_directories(${name} PUBLIC ${arg_ROOT})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})

  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REGEX MATCH "^[^/]+" layer ${folder})
  set_property(GLOBAL APPEND PROPERTY statecast_${layer}_libraries ${name})
endfunction()

# Gives `target` the name statecast::`name`, both here and in the installed package.
function(statecast_public target name)
  add_library(statecast::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
endfunction()

# statecast_program(name SOURCES ... LINK libs...)
function(statecast_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  statecast_defaults(${name})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
endfunction()

# Makes `target` and the libraries of ours that it links fit for a shared library. Nothing may
# replace their functions at run time, so the compiler inlines them as it does for a program.
function(statecast_position_independent target)
  get_target_property(is_imported ${target} IMPORTED)
  if(is_imported)
    return()
  endif()
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  get_target_property(libraries ${target} LINK_LIBRARIES)
  foreach(library IN LISTS libraries)
    if(TARGET ${library})
      statecast_position_independent(${library})
    endif()
  endforeach()
endfunction()

# Ends the calling file, whose further targets need more than the client's core does.
macro(statecast_return_if_core_only)
  if(STATECAST_CORE_ONLY)
    return()
  endif()
endmacro()
