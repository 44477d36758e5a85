cmake_minimum_required(VERSION 3.25)
project(orders LANGUAGES CXX)

find_package(semproof 0.1 REQUIRED)
find_package(Threads REQUIRED)
add_executable(orders main.cpp)
target_link_libraries(orders PRIVATE semproof::semproof Threads::Threads)
