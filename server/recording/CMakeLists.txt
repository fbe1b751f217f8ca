find_package(PkgConfig REQUIRED)
pkg_check_modules(compression REQUIRED IMPORTED_TARGET libxxhash libzstd)

statecast_library(statecast_recording ROOT ${STATECAST_SERVER_ROOT}
  SOURCES
    blocks.cpp
    keyframe.cpp
    new_file.cpp
    recorder.cpp
    replay.cpp
    tick_run.cpp
  PUBLIC statecast_content statecast_world
  PRIVATE PkgConfig::compression)
statecast_schemas(statecast_recording stored recording.fbs)
