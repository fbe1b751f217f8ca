statecast_library(statecast_channel ROOT ${CMAKE_CURRENT_SOURCE_DIR}/..
  SOURCES assembler.cpp channel.cpp client_connection.cpp format.cpp sender.cpp
  PUBLIC statecast_core statecast_netcode)
