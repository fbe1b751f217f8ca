find_package(Boost 1.81 CONFIG REQUIRED)
find_package(Threads REQUIRED)

statecast_library(statecast_udp ROOT ${STATECAST_SERVER_ROOT}
  SOURCES datagrams.cpp impairment.cpp transport.cpp udp_service.cpp
  PUBLIC statecast_channel Boost::headers Threads::Threads)
