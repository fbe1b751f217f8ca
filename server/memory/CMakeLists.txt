statecast_library(statecast_memory ROOT ${STATECAST_SERVER_ROOT} SOURCES huge_pages.cpp)
