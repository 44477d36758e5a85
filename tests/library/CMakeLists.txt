semproof_tests(RUNS_PROGRAM DEPENDS semproof::semproof)

# The project that links the library is built as the library was.
file(
  WRITE "${CMAKE_CURRENT_BINARY_DIR}/toolchain.cmake"
  "set(CMAKE_CXX_COMPILER [[${CMAKE_CXX_COMPILER}]] CACHE FILEPATH \"\")\n"
  "set(CMAKE_CXX_FLAGS [[${CMAKE_CXX_FLAGS}]] CACHE STRING \"\")\n"
  "set(CMAKE_EXE_LINKER_FLAGS [[${CMAKE_EXE_LINKER_FLAGS}]] CACHE STRING \"\")\n")

# For the linter; a test builds it as a project of its own.
add_executable(library-example EXCLUDE_FROM_ALL ../examples/library/main.cpp)
target_link_libraries(library-example PRIVATE semproof::semproof)
