find_package(nlohmann_json REQUIRED)

statecast_library(statecast_admin ROOT ${STATECAST_SERVER_ROOT}
  SOURCES
    access.cpp
    account.cpp
    call.cpp
    definitions.cpp
    desk.cpp
    history.cpp
    inspector.cpp
  PUBLIC statecast_room nlohmann_json::nlohmann_json
  PRIVATE statecast_machine)
