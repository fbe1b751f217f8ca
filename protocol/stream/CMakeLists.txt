find_package(Boost 1.81 CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(Threads REQUIRED)

statecast_library(statecast_stream ROOT ${CMAKE_CURRENT_SOURCE_DIR}/..
  SOURCES tls.cpp
  PUBLIC Boost::headers Threads::Threads
  PRIVATE statecast_core OpenSSL::SSL)
