# A short chaos run on one node, and another on three. Then a few kills on each store of saves.
find_program(STATECAST_CHAOS_PYTHON python3 REQUIRED)

function(statecast_chaos_test name script)
  add_test(NAME Chaos.${name}
    COMMAND ${STATECAST_CHAOS_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN} --seed 1)
  set_tests_properties(Chaos.${name} PROPERTIES
    ENVIRONMENT BUILD_DIR=${PROJECT_BINARY_DIR}
    LABELS long
    COST 25
    TIMEOUT 300)
endfunction()

foreach(nodes IN ITEMS 1 3)
  statecast_chaos_test(nodes_${nodes} chaos.py --nodes ${nodes} --minutes 0.25)
endforeach()

foreach(store IN ITEMS sqlite postgresql)
  statecast_chaos_test(trading_${store} trading.py --store ${store} --kills 4)
endforeach()
