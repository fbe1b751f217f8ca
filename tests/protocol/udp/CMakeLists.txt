find_package(spdlog REQUIRED)

statecast_test(udp_tests
  SOURCES
    arena.cpp
    cases_test.cpp
    channel_test.cpp
    impairment_test.cpp
    netcode_test.cpp
    network.cpp
    simulator_test.cpp
    socket_test.cpp
  LINK statecast_test_support statecast_client statecast_udp spdlog::spdlog)
