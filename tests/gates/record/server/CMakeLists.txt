add_executable(example-server main.cpp)
set_target_properties(example-server PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(example-server PRIVATE tests_support)
