# What `cmake --install` installs. docs/installing.md lists it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(Export.cmake)

set(docs ${CMAKE_INSTALL_DATAROOTDIR}/doc/statecast)
install(FILES ../LICENSE DESTINATION ${docs} RENAME copyright)

set(components c)
statecast_export(C statecast_c)
install(FILES ../client/c/include/statecast.h TYPE INCLUDE)

foreach(layer IN ITEMS shared protocol client server)
  get_property(${layer}_libraries GLOBAL PROPERTY statecast_${layer}_libraries)
endforeach()

if(NOT STATECAST_CORE_ONLY)
  list(APPEND components client)
  statecast_export(Common ${shared_libraries} ${protocol_libraries})
  statecast_export(Client ${client_libraries})
  install(DIRECTORY ../client/core/include/ ../client/cpp/include/ TYPE INCLUDE)
  install(DIRECTORY ../protocol/schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/statecast)
endif()

if(STATECAST_SERVER)
  list(APPEND components server)
  statecast_export(Server ${server_libraries} statecast_machine_api statecast_server_api)
  install(DIRECTORY ../server/include/ ../shared/include/ TYPE INCLUDE)
  install(FILES ../server/recording/recording.fbs
    DESTINATION ${CMAKE_INSTALL_DATADIR}/statecast/schemas)
  install(TARGETS statecast statecast-client)
  install(FILES statecast.service DESTINATION lib/systemd/system)
  # Laid out as in the checkout, for the links between them.
  install(FILES ../CHANGELOG.md ../CONTRIBUTING.md ../LICENSE ../README.md DESTINATION ${docs})
  install(DIRECTORY ../docs ../examples DESTINATION ${docs} PATTERN CMakeLists.txt EXCLUDE
    PATTERN addons EXCLUDE PATTERN .godot EXCLUDE)

  # Building the two programs, as the release preset does, is enough to install everything.
  add_dependencies(statecast ${server_libraries})
  add_dependencies(statecast-client
    ${shared_libraries} ${protocol_libraries} ${client_libraries} statecast_c)

  if(PROJECT_IS_TOP_LEVEL)
    include(Debian.cmake)
  endif()
endif()

configure_file(StatecastConfig.cmake.in StatecastConfig.cmake @ONLY)
write_basic_package_version_file(StatecastConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(
  FILES
    ${CMAKE_CURRENT_BINARY_DIR}/StatecastConfig.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/StatecastConfigVersion.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Statecast)
