statecast_library(statecast_world ROOT ${STATECAST_SERVER_ROOT}
  SOURCES
    blocking.cpp
    commands.cpp
    crowding.cpp
    fields.cpp
    grid.cpp
    hindsight.cpp
    mail.cpp
    news.cpp
    population.cpp
    searches.cpp
    senses.cpp
    spawning.cpp
    world.cpp
  PUBLIC statecast_machines)
