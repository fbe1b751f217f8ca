statecast_test(world_tests
  SOURCES
    activity_test.cpp
    cycles_test.cpp
    entities_test.cpp
    expression_test.cpp
    hindsight_test.cpp
    keep_test.cpp
    machine_test.cpp
    mistakes_test.cpp
    property_test.cpp
    random_machine.cpp
    reuse_test.cpp
    search_test.cpp
    statechart_test.cpp
    timing_test.cpp
    variables_test.cpp
  LINK statecast_test_support statecast_machine)
