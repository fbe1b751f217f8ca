cmake_minimum_required(VERSION 3.25)
project(OutsideClient LANGUAGES C CXX)
include(../statecast.cmake)
get_statecast(client)

# As in an engine, the game's code is a shared library.
add_library(plugin SHARED plugin.cpp)
target_link_libraries(plugin PRIVATE statecast::client)
add_executable(join join.c)
target_link_libraries(join PRIVATE plugin)

add_executable(hello ../c/hello.c)
target_link_libraries(hello PRIVATE statecast::c)
