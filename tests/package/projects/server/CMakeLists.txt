cmake_minimum_required(VERSION 3.25)
project(OutsideServer LANGUAGES CXX)
include(../statecast.cmake)
get_statecast(server)
find_package(GTest REQUIRED)

include_directories(own)

add_executable(embedded ${examples}/cpp/embedded.cpp)
target_link_libraries(embedded PRIVATE statecast::machine)

add_executable(extension ${examples}/cpp/extension.cpp)
target_link_libraries(extension PRIVATE statecast::server)

add_executable(keep_test keep_test.cpp)
target_compile_definitions(keep_test PRIVATE KEEP="${examples}/keep")
target_link_libraries(keep_test PRIVATE statecast::server GTest::gtest_main)
