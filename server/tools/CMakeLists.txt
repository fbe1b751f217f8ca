find_package(nlohmann_json REQUIRED)

statecast_library(statecast_tools ROOT ${STATECAST_SERVER_ROOT}
  SOURCES
    analysis.cpp
    animator_diagram.cpp
    diagram.cpp
    dot.cpp
    flicker.cpp
    losing_transitions.cpp
    mermaid.cpp
    schema.cpp
    situations.cpp
    starter.cpp
    stepper.cpp
    stranded_states.cpp
    survey.cpp
  PUBLIC statecast_machine
  PRIVATE statecast_scenario nlohmann_json::nlohmann_json)
statecast_embed(statecast_tools ${PROJECT_SOURCE_DIR}/examples/starter starter)
