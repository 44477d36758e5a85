# One test executable per folder: tests/validator/regex is validator_regex_test.

find_package(GTest REQUIRED)
include(GoogleTest)

# semproof_tests([RUNS_PROGRAM] [OPTIMISED] [DEPENDS project-target...] [LINKS third-party-target...])
#
# Test code is compiled without optimisation, which halves its build time; OPTIMISED is for tests
# that hold a heavy oracle of their own. RUNS_PROGRAM builds `semproof` first.
function(semproof_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "RUNS_PROGRAM;OPTIMISED" "" "DEPENDS;LINKS")
  semproof_folder_names(path name)
  string(REGEX REPLACE "^tests_(.*)" "\\1_test" name "${name}")
  semproof_folder_sources(sources)
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_compile_options(${name} PRIVATE "$<IF:$<BOOL:${arg_OPTIMISED}>,-O1,-O0>")
  target_link_libraries(${name} PRIVATE tests_support ${arg_DEPENDS} ${arg_LINKS} fmt::fmt
                                        GTest::gtest_main)
  if(arg_RUNS_PROGRAM)
    add_dependencies(${name} semproof)
  endif()
  gtest_discover_tests(${name} TEST_PREFIX "${name}." DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       DISCOVERY_TIMEOUT 120 PROPERTIES TIMEOUT 600)
endfunction()

# semproof_benchmark(NAME SOURCES file... [DEPENDS project-target...] [LINKS third-party-target...])
#
# Left out of the default build; lands in benchmarks/ of the build folder.
function(semproof_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEPENDS;LINKS")
  add_executable(${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/benchmarks")
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE ${arg_DEPENDS} ${arg_LINKS} fmt::fmt)
endfunction()
