statecast_library(statecast_machine ROOT ${STATECAST_SERVER_ROOT}
  SOURCES
    chart.cpp
    lookup.cpp
    machine.cpp
  PUBLIC statecast_content statecast_world
  PRIVATE statecast_formats)
