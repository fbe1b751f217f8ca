find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)

statecast_library(statecast_rooms ROOT ${STATECAST_SERVER_ROOT}
  SOURCES
    beginning.cpp
    charter.cpp
    chronicle.cpp
    crew.cpp
    errands.cpp
    live_room.cpp
    matchmaker.cpp
    rooms.cpp
    switchboard.cpp
    variants.cpp
    webhook.cpp
  PUBLIC statecast_access statecast_admin
  PRIVATE statecast_memory spdlog::spdlog Threads::Threads)
