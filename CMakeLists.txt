cmake_minimum_required(VERSION 3.25)
project(
  semproof
  VERSION 0.1.0
  DESCRIPTION "Proves what a change does to an API's contracts, and holds the changeset to it"
  LANGUAGES CXX)

option(SEMPROOF_TESTS "Build the tests and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SEMPROOF_WERROR "Treat compiler warnings as errors" OFF)
set(SEMPROOF_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize= takes them")

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)
include(cmake/embed.cmake)
include(cmake/node.cmake)

add_subdirectory(schemas)
semproof_add_folders(validator ledgers gates)
add_subdirectory(library)
add_subdirectory(tools/heap)
add_subdirectory(tools/cli)
add_subdirectory(tools/valijson)
include(cmake/install.cmake)

if(SEMPROOF_TESTS)
  enable_testing()
  include(cmake/testing.cmake)
  semproof_add_folders(tests tools/benchmarks tools/fuzzers)
endif()
