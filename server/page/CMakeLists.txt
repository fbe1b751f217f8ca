statecast_library(statecast_page ROOT ${STATECAST_SERVER_ROOT}
  SOURCES page.cpp
  PUBLIC statecast_content)

# Built outside CMake, so that configuring downloads nothing and all build folders share one page.
set(page ${PROJECT_SOURCE_DIR}/client/page/dist)
if(NOT EXISTS ${page}/index.html)
  message(NOTICE "The game page is left out. To have it, run `npm ci && npm run build` in client/.")
endif()
statecast_embed(statecast_page ${page} page)
