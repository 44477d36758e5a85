cmake_minimum_required(VERSION 3.25)

# The one place that has the version is package.json.
file(READ package.json manifest)
string(JSON version GET "${manifest}" version)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS package.json)
project(
  semproof
  VERSION ${version}
  DESCRIPTION "Proves what a change does to an API's contracts, and holds the changeset to it"
  LANGUAGES CXX)

option(SEMPROOF_TESTS "Build the tests and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SEMPROOF_WERROR "Treat compiler warnings as errors" OFF)
set(SEMPROOF_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize= takes them")
set(SEMPROOF_STATIC_LIBRARIES "" CACHE PATH "Makes the program self-contained: see tools/package")

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)
include(cmake/embed.cmake)
include(cmake/node.cmake)

add_subdirectory(schemas)
semproof_add_folders(validator ledgers gates)
if(NOT SEMPROOF_STATIC_LIBRARIES) # Debian's static libraries cannot go into a shared one.
  add_subdirectory(library)
endif()
add_subdirectory(tools/heap)
add_subdirectory(tools/cli)
add_subdirectory(tools/valijson)
if(SEMPROOF_STATIC_LIBRARIES)
  semproof_link_everything_in()
endif()
include(cmake/install.cmake)

if(SEMPROOF_TESTS)
  enable_testing()
  include(cmake/testing.cmake)
  semproof_add_folders(tests tools/benchmarks tools/fuzzers tools/packaging)
endif()
