# Bytes and time in; bytes, callbacks and samples out.
statecast_library(statecast_client_core ROOT ${CMAKE_CURRENT_SOURCE_DIR}/include
  SOURCES
    src/animator_reader.cpp
    src/definitions.cpp
    src/entity_history.cpp
    src/entity_history_sampling.cpp
    src/input_pacer.cpp
    src/message_queue.cpp
    src/notifications.cpp
    src/prediction/input_clock.cpp
    src/prediction/player_simulation.cpp
    src/prediction/predictor.cpp
    src/prediction/script_reader.cpp
    src/replica.cpp
    src/sample.cpp
    src/server_clock.cpp
    src/session.cpp
  PRIVATE statecast_compiler statecast_wire)
target_include_directories(statecast_client_core PRIVATE src)
statecast_return_if_core_only()

statecast_library(statecast_client ROOT ${CMAKE_CURRENT_SOURCE_DIR}/include
  SOURCES
    src/client.cpp
    src/connection_manager.cpp
    src/http_request.cpp
    src/node_selector.cpp
    src/routes.cpp
    src/tcp_connector.cpp
    src/udp_connection.cpp
    src/url.cpp
    src/websocket_connection.cpp
  PUBLIC statecast_client_core
  PRIVATE statecast_udp statecast_tls nlohmann_json::nlohmann_json PkgConfig::sodium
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
    cli/main.cpp
    cli/rooms.cpp
    cli/watch.cpp
  LINK statecast_client statecast_wire CLI11::CLI11 fmt::fmt)
target_compile_definitions(statecast-client PRIVATE STATECAST_VERSION="${PROJECT_VERSION}")
