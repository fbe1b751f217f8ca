# The server, from the bottom up.
set(json nlohmann_json::nlohmann_json)

statecast_module(system USES core PUBLIC PkgConfig::sodium)
target_include_directories(statecast_system PUBLIC include)

statecast_module(world USES runtime system)

statecast_module(content USES compiler world
  PRIVATE CURL::libcurl draco::draco ${json} meshoptimizer::meshoptimizer PkgConfig::xxhash
    PkgConfig::zlib PkgConfig::zstd pugixml::pugixml
    # yaml-cpp 0.8 moved its target into a namespace.
    $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>
    # The installed package looks for these again, since they may be elsewhere by then.
    $<BUILD_INTERFACE:${CSV_LIBRARY}> $<BUILD_INTERFACE:${RECAST_LIBRARY}>
    $<BUILD_INTERFACE:${DETOUR_LIBRARY}>)
target_include_directories(statecast_content SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
statecast_schemas(statecast_content stored content/level/level.fbs)
# The motor's queries decide where a navmesh goes, so they are part of the baker.
set(shared ${PROJECT_SOURCE_DIR}/shared)
statecast_digest(statecast_content baker content/level/* ${shared}/physics/* ${shared}/core/*
  ${shared}/include/statecast/*)

statecast_module(recording USES content
  PRIVATE Boost::headers PkgConfig::xxhash PkgConfig::zstd spdlog::spdlog Threads::Threads)
statecast_schemas(statecast_recording stored recording/recording.fbs)

statecast_module(room USES wire world PRIVATE spdlog::spdlog)

statecast_module(net USES room tls udp
  PUBLIC ${json}
  PRIVATE CURL::libcurl PkgConfig::prometheus spdlog::spdlog)

statecast_module(embedded USES content)

statecast_module(tools USES embedded recording PRIVATE ${json} pugixml::pugixml)

statecast_module(host USES net tools
  PRIVATE PkgConfig::pq PkgConfig::sqlite spdlog::spdlog)
# Built outside CMake, so that configuring downloads nothing and all build folders share one page.
set(page ${PROJECT_SOURCE_DIR}/client/page/dist)
if(NOT EXISTS ${page}/index.html)
  message(NOTICE "The game page is left out. To have it, run `./run build` in ${PROJECT_SOURCE_DIR}.")
endif()
statecast_embed(statecast_host ${page} page)

statecast_module(cli USES host PRIVATE CLI11::CLI11 spdlog::spdlog)
statecast_embed(statecast_cli ${PROJECT_SOURCE_DIR}/examples/keep keep)
statecast_embed(statecast_cli ${PROJECT_SOURCE_DIR}/examples/starter starter)
statecast_embed(statecast_cli ${PROJECT_SOURCE_DIR}/examples/platformer platformer)
target_compile_definitions(statecast_cli PRIVATE STATECAST_VERSION="${PROJECT_VERSION}")
# Most of it is CLI11, which runs once. But it comes first to the linker, which keeps the first copy
# of each inline function that it meets, so with no optimisation at all it would slow every tick.
target_compile_options(statecast_cli PRIVATE $<$<CONFIG:Release>:-O2>)

statecast_program(statecast SOURCES cli/main.cpp LINK statecast_cli)

# What other projects link. They get the public headers, and no module's.
foreach(api IN ITEMS "machine;embedded" "server;cli")
  list(POP_FRONT api name module)
  add_library(statecast_${name}_api INTERFACE)
  target_compile_features(statecast_${name}_api INTERFACE cxx_std_20)
  target_include_directories(statecast_${name}_api INTERFACE include ../shared/include)
  target_link_libraries(statecast_${name}_api INTERFACE $<LINK_ONLY:statecast_${module}>)
  statecast_public(statecast_${name}_api ${name})
endforeach()
