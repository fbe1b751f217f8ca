statecast_test(protocol_tests
  SOURCES codec_test.cpp golden_test.cpp short_forms_test.cpp
  LINK statecast_wire)
