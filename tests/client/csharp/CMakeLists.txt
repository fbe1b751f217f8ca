# Mono cannot load a library that was built with the sanitizers, so a preset has to ask for these.
option(STATECAST_CSHARP_TESTS "Test the C# package under Mono" OFF)
if(NOT STATECAST_CSHARP_TESTS)
  return()
endif()

find_program(STATECAST_MCS mcs REQUIRED)
find_program(STATECAST_MONO mono REQUIRED)

# assembly(file SOURCES ... [USES assemblies...] [FLAGS ...])
function(assembly file)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;FLAGS")
  list(TRANSFORM arg_USES PREPEND -reference: OUTPUT_VARIABLE references)
  add_custom_command(OUTPUT ${file}
    COMMAND ${STATECAST_MCS} -langversion:7.2 -warn:4 -warnaserror -debug -out:${file} ${arg_FLAGS}
      ${references} ${arg_SOURCES}
    DEPENDS ${arg_SOURCES} ${arg_USES}
    VERBATIM)
endfunction()

set(runtime ${PROJECT_SOURCE_DIR}/client/csharp/Runtime)
file(GLOB client CONFIGURE_DEPENDS ${runtime}/Client/*.cs)
file(GLOB components CONFIGURE_DEPENDS ${runtime}/Unity/*.cs)
file(GLOB tests CONFIGURE_DEPENDS *.cs)
file(GLOB engine stand_in/*.cs)

# The manual's examples must go on compiling.
foreach(page IN ITEMS csharp types)
  set(manual ${PROJECT_SOURCE_DIR}/docs/${page}.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
  file(READ ${manual} text)
  string(REGEX MATCH "```csharp\n([^`]*)```" block "${text}")
  file(CONFIGURE OUTPUT ${page}_example.cs CONTENT "@CMAKE_MATCH_1@" @ONLY)
  list(APPEND tests ${CMAKE_CURRENT_BINARY_DIR}/${page}_example.cs)
endforeach()

# So must what `statecast types` prints.
foreach(game IN ITEMS examples/crowd examples/dungeon examples/keep examples/starter
    tests/client/awkward_names tests/client/c/yard tests/client/market)
  cmake_path(GET game FILENAME name)
  set(printed ${CMAKE_CURRENT_BINARY_DIR}/${name}_types.cs)
  file(GLOB files ${PROJECT_SOURCE_DIR}/${game}/*.yaml)
  add_custom_command(OUTPUT ${printed}
    COMMAND statecast types ${PROJECT_SOURCE_DIR}/${game} --language csharp > ${printed}
    DEPENDS statecast ${files}
    VERBATIM)
  list(APPEND types ${printed})
endforeach()

# The same assemblies as Unity makes of the package.
assembly(Statecast.Client.dll SOURCES ${client}
  FLAGS -target:library -unsafe -reference:System.Net.Http)
assembly(UnityEngine.dll SOURCES ${engine} FLAGS -target:library)
assembly(Statecast.Unity.dll SOURCES ${components}
  USES Statecast.Client.dll UnityEngine.dll FLAGS -target:library)
assembly(Types.dll SOURCES ${types} USES Statecast.Client.dll FLAGS -target:library)
assembly(Tests.exe SOURCES ${tests}
  USES Statecast.Client.dll Statecast.Unity.dll Types.dll UnityEngine.dll)
add_custom_target(csharp_tests ALL DEPENDS Tests.exe)
add_dependencies(csharp_tests statecast statecast_c)

add_test(NAME CSharp.Package
  COMMAND ${STATECAST_MONO} --debug Tests.exe
    $<TARGET_FILE:statecast> ${PROJECT_SOURCE_DIR}/tests/client/c/yard)
set_tests_properties(CSharp.Package PROPERTIES
  ENVIRONMENT LD_LIBRARY_PATH=$<TARGET_FILE_DIR:statecast_c>
  TIMEOUT 300)
