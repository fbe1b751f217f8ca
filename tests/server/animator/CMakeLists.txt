find_package(nlohmann_json REQUIRED)

statecast_test(animator_tests
  SOURCES
    behaviour_test.cpp
    blend_test.cpp
    cases_test.cpp
    clock_test.cpp
    corpus_test.cpp
    mistakes_test.cpp
    property_test.cpp
    rig.cpp
    soak.cpp
    transition_test.cpp
    unity_test.cpp
  LINK statecast_test_support statecast_assets statecast_replication statecast_tools
    nlohmann_json::nlohmann_json)
