semproof_folder_sources(sources)
add_library(tests_support STATIC ${sources})
target_compile_options(tests_support PRIVATE -O0)
target_include_directories(tests_support PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(tests_support PUBLIC validator_document gates_workspace GTest::gtest PRIVATE fmt::fmt)
set_source_files_properties(
  places.cpp PROPERTIES COMPILE_DEFINITIONS
  "SEMPROOF_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";SEMPROOF_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
