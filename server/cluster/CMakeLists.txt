find_package(spdlog REQUIRED)

statecast_library(statecast_cluster ROOT ${STATECAST_SERVER_ROOT}
  SOURCES
    etcd.cpp
    lease.cpp
    ledger.cpp
    lookout.cpp
    node.cpp
    records.cpp
    roster.cpp
    takeover.cpp
  PUBLIC statecast_rooms
  PRIVATE spdlog::spdlog)
