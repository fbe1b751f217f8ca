cmake_minimum_required(VERSION 3.25)
project(OutsideC LANGUAGES C)
include(../statecast.cmake)
get_statecast(c)

add_executable(hello hello.c)
target_link_libraries(hello PRIVATE statecast::c)
