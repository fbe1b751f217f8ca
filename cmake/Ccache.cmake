# Compiles through ccache where it is installed, unless the builder has chosen a launcher.
find_program(STATECAST_CCACHE ccache)
if(NOT STATECAST_CCACHE OR DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  return()
endif()

# Depend mode spares a second run of the preprocessor. The rest lets it cache precompiled headers.
set(CMAKE_CXX_COMPILER_LAUNCHER
  ${CMAKE_COMMAND} -E env CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros
  ${STATECAST_CCACHE})
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
