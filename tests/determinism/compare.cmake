# Builds tick_hashes with `compiler` at `level` in `folder`, and compares its output with that of
# the program `reference`.

execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${CMAKE_COMMAND} -S ${source} -B ${folder} -G Ninja -DSTATECAST_TESTS=ON
    -DCMAKE_CXX_COMPILER=${compiler} -DCMAKE_BUILD_TYPE=Matrix -DCMAKE_CXX_FLAGS=-${level}
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${CMAKE_COMMAND} --build ${folder} --target tick_hashes --parallel 1)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${folder}/tests/bin/tick_hashes OUTPUT_VARIABLE theirs)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${reference} OUTPUT_VARIABLE ours)

string(REPLACE "\n" ";" theirs "${theirs}")
string(REPLACE "\n" ";" ours "${ours}")
foreach(line IN ZIP_LISTS ours theirs)
  if(NOT "${line_0}" STREQUAL "${line_1}")
    message(FATAL_ERROR "This build gives \"${line_0}\", but ${compiler} -${level} gives \"${line_1}\"")
  endif()
endforeach()
