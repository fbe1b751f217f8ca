statecast_library(statecast_wire ROOT ${CMAKE_CURRENT_SOURCE_DIR}
  SOURCES wire/codec.cpp wire/short_forms.cpp
  PUBLIC statecast_core)
statecast_schemas(statecast_wire wire
  schemas/client_message.fbs schemas/frame.fbs schemas/manifest.fbs)

statecast_return_if_core_only()
add_subdirectory(netcode)
add_subdirectory(channel)
add_subdirectory(stream)
