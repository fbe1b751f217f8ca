find_package(yaml-cpp REQUIRED)

statecast_library(statecast_formats ROOT ${STATECAST_SERVER_ROOT}
  SOURCES
    text_file.cpp
    tree_builder.cpp
    yaml_reader.cpp
    yaml_skimmer.cpp
    yaml_source.cpp
    yaml_syntax.cpp
    yaml_writer.cpp
  PUBLIC statecast_document
  # yaml-cpp 0.8 moved its target into a namespace.
  PRIVATE $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
