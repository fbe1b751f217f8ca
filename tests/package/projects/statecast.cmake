# Gets Statecast from the git URL `repository` if there is one, and else from an installation.
# Nothing else in these projects may depend on which.
macro(get_statecast component)
  if(repository)
    include(FetchContent)
    FetchContent_Declare(Statecast GIT_REPOSITORY "${repository}" GIT_TAG main)
    FetchContent_MakeAvailable(Statecast)
  else()
    find_package(Statecast 0.1 REQUIRED COMPONENTS ${component})
  endif()
endmacro()
