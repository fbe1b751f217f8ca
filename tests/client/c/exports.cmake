# Checks that `library` exports the functions of `header`, and nothing else.

file(READ ${header} text)
string(REGEX MATCHALL "statecast_[a-z_]+\\(" declared "${text}")
list(TRANSFORM declared REPLACE "\\($" "")
list(SORT declared)

execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND nm --dynamic --defined-only --just-symbols ${library} OUTPUT_VARIABLE symbols)
string(REGEX MATCHALL "[^\n]+" exported "${symbols}")
list(SORT exported)

if(NOT exported STREQUAL declared)
  message(FATAL_ERROR "The header declares ${declared}\nThe library exports ${exported}")
endif()
