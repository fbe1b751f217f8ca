# How every target of the project is declared.

function(statecast_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  # Designated initialisers leave out fields on purpose.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    $<$<BOOL:${STATECAST_WERROR}>:-Werror>)
  # Navmeshes use floats, and a fused multiply-add would round them differently.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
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

# statecast_module(folder [USES modules...] [PUBLIC libs...] [PRIVATE libs...])
#
# Makes the library statecast_FOLDER from every source under `folder`. Its headers are included as
# "folder/name.h". A module sees only its own headers and those of the modules that it uses, and it
# can use only modules that were declared before it. So a cycle does not build.
function(statecast_module folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PUBLIC;PRIVATE")
  list(TRANSFORM arg_USES PREPEND statecast_)
  foreach(used IN LISTS arg_USES)
    if(NOT TARGET ${used})
      message(FATAL_ERROR "The module ${folder} uses ${used}, which is not declared before it.")
    endif()
  endforeach()

  # The parent folder would show every module, so the include path is a folder of forwarding headers.
  set(include_path ${CMAKE_CURRENT_BINARY_DIR}/headers/${folder})
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.h)
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${include_path}/${header}
      CONTENT "#include \"@CMAKE_CURRENT_SOURCE_DIR@/@header@\"\n" @ONLY)
  endforeach()

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  statecast_library(statecast_${folder} ROOT ${include_path} SOURCES ${sources}
    PUBLIC ${arg_USES} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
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
