statecast_test(level_tests
  SOURCES
    blocker_test.cpp
    collision_test.cpp
    flight_test.cpp
    loading_test.cpp
    navigation_test.cpp
    sight_test.cpp
  LINK statecast_test_support statecast_recording)
