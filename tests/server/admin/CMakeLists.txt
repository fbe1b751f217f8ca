statecast_test(admin_tests
  SOURCES access_test.cpp history_test.cpp pause_test.cpp routes_test.cpp
  LINK statecast_admin statecast_recording statecast_test_support)
