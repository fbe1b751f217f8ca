find_package(pugixml REQUIRED)

statecast_library(statecast_scxml ROOT ${STATECAST_SERVER_ROOT}
  SOURCES
    actions.cpp
    data_model.cpp
    ecmascript.cpp
    reader.cpp
    xml_file.cpp
  PUBLIC statecast_document
  PRIVATE statecast_formats pugixml::pugixml)
