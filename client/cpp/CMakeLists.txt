# The core, with sockets.
statecast_library(statecast_client ROOT ${CMAKE_CURRENT_SOURCE_DIR}/include
  SOURCES
    src/client.cpp
    src/http_request.cpp
    src/sockets.cpp
    src/tcp_connector.cpp
    src/udp_connection.cpp
    src/websocket_connection.cpp
  PUBLIC statecast_client_core
  PRIVATE statecast_udp statecast_tls PkgConfig::sodium
    statecast_wire Boost::headers Threads::Threads)
statecast_public(statecast_client client)
# A game's code is often an engine's plug-in.
statecast_position_independent(statecast_client)

if(NOT STATECAST_SERVER)
  return()
endif()

statecast_program(statecast-client
  SOURCES
    cli/bots.cpp
    cli/frame_loop.cpp
    cli/guest_file.cpp
    cli/main.cpp
    cli/rooms.cpp
    cli/watch.cpp
  LINK statecast_client statecast_wire CLI11::CLI11 fmt::fmt)
target_compile_definitions(statecast-client PRIVATE STATECAST_VERSION="${PROJECT_VERSION}")
