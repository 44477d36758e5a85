semproof_tests(RUNS_PROGRAM DEPENDS semproof::semproof)

# For the linter; a test builds it as a project of its own.
add_executable(library-example EXCLUDE_FROM_ALL ../examples/library/main.cpp)
target_link_libraries(library-example PRIVATE semproof::semproof)
