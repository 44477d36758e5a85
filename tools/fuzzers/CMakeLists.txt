# libFuzzer targets. Only the asan preset builds them; elsewhere they are known to the linter.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(fuzz-${name} "${source}")
  target_link_libraries(
    fuzz-${name} PRIVATE gates_packages gates_sources gates_traffic_comparison ledgers_codes
                         ledgers_manifest ledgers_openapi validator_causes validator_invariant)
  set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fuzzers")
  if(SEMPROOF_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    set_target_properties(fuzz-${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()
