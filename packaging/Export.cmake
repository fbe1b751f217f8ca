# statecast_export(part target...)
#
# Installs libraries, and the file StatecastPARTTargets.cmake that declares them. Those that
# statecast_public has not named become statecast::detail_NAME, in a folder of their own.

function(statecast_export part)
  # These are compiled into our libraries, and no public header includes them.
  set(header_only "Boost::headers|CLI11::CLI11|nlohmann_json::nlohmann_json")

  foreach(target IN LISTS ARGN)
    get_property(name TARGET ${target} PROPERTY EXPORT_NAME)
    if(NOT name)
      string(REGEX REPLACE "^statecast_" "detail_" name ${target})
      set_property(TARGET ${target} PROPERTY EXPORT_NAME ${name})
    endif()

    foreach(property IN ITEMS INTERFACE_INCLUDE_DIRECTORIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES)
      get_property(folders TARGET ${target} PROPERTY ${property})
      if(folders)
        list(TRANSFORM folders REPLACE "^.+$" "$<BUILD_INTERFACE:\\0>")
        set_property(TARGET ${target} PROPERTY ${property} ${folders})
      endif()
    endforeach()

    get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    list(TRANSFORM links REPLACE "^(\\$<LINK_ONLY:)?(${header_only})>?$" "$<BUILD_INTERFACE:\\0>")
    set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES ${links})
  endforeach()

  install(TARGETS ${ARGN} EXPORT Statecast${part}Targets
    ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/statecast
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT Statecast${part}Targets NAMESPACE statecast::
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Statecast)
endfunction()
