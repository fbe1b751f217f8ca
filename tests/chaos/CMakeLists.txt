# A short chaos run on one node, and another on three. Then a few kills on each store of saves.
find_program(STATECAST_CHAOS_PYTHON python3 REQUIRED)

foreach(nodes IN ITEMS 1 3)
  add_test(NAME Chaos.nodes_${nodes}
    COMMAND ${STATECAST_CHAOS_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/chaos.py
      --nodes ${nodes} --minutes 0.25 --seed 1)
  set_tests_properties(Chaos.nodes_${nodes} PROPERTIES
    ENVIRONMENT BUILD_DIR=${PROJECT_BINARY_DIR}
    LABELS long
    COST 25
    TIMEOUT 300)
endforeach()

foreach(store IN ITEMS sqlite postgresql)
  add_test(NAME Chaos.trading_${store}
    COMMAND ${STATECAST_CHAOS_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/trading.py
      --store ${store} --kills 4 --seed 1)
  set_tests_properties(Chaos.trading_${store} PROPERTIES
    ENVIRONMENT BUILD_DIR=${PROJECT_BINARY_DIR}
    LABELS long
    COST 25
    TIMEOUT 300)
endforeach()
