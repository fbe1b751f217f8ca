find_package(CURL REQUIRED)
find_package(nlohmann_json REQUIRED)

statecast_library(statecast_http ROOT ${STATECAST_SERVER_ROOT}
  SOURCES json.cpp poster.cpp
  PUBLIC statecast_core
  PRIVATE CURL::libcurl nlohmann_json::nlohmann_json)
