find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

# Turns what engines and modelling tools save into animator documents.
statecast_library(statecast_assets ROOT ${STATECAST_SERVER_ROOT}
  SOURCES
    assets.cpp
    gltf.cpp
    unity_clips.cpp
    unity_controller.cpp
    unity_layer.cpp
    unity_motions.cpp
    unity_parameters.cpp
    unity_project.cpp
    unity_value.cpp
    writing.cpp
  PUBLIC statecast_document
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash)
