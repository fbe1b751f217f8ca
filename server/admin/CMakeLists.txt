find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)

statecast_library(statecast_admin ROOT ${STATECAST_SERVER_ROOT}
  SOURCES
    access.cpp
    account.cpp
    call.cpp
    definitions.cpp
    desk.cpp
    history.cpp
    inspector.cpp
    projector.cpp
  PUBLIC statecast_http statecast_recording statecast_room nlohmann_json::nlohmann_json
  PRIVATE statecast_machine spdlog::spdlog)
