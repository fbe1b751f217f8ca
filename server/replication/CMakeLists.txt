statecast_library(statecast_replication ROOT ${STATECAST_SERVER_ROOT}
  SOURCES
    animation.cpp
    budget.cpp
    catalogue.cpp
    frame_draft.cpp
    level.cpp
    prediction.cpp
    reckoning.cpp
    replicator.cpp
    shadow.cpp
  PUBLIC statecast_wire statecast_world)
